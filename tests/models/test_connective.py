import pytest

from whychain.models.connective import as_sentence
from whychain.records import Example


@pytest.mark.parametrize(
    ("effect", "read"),
    [
        ("The road shut.", "the road shut."),
        ("I ran", "I ran"),
        ("Tom ran.", "Tom ran."),
        ("US aid came", "US aid came"),
    ],
)
def test_the_clauses_read_as_one_sentence_and_names_keep_their_capitals(effect, read):
    joined = as_sentence(Example.of_clauses("q", "q", "It rained.", effect), "so")
    assert joined.text == f"It rained, so {read}"
    assert (joined.mention(0), joined.mention(1)) == ("It rained", read)
