"""The extractor on text as it comes: its layout, its size, and the places of what is found."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whychain.extraction import Extractor
from whychain.records import CausalPair, Passage

STARTER = Path(__file__).parents[2] / "data/inputs/starter/knowledge"


@pytest.fixture(scope="module")
def extractor():
    return Extractor()


def sides(extractor, text):
    return [(pair.cause, pair.effect) for pair in extractor([Passage(text, "test")])]


def test_a_pair_keeps_its_sentence_source_and_connective(extractor):
    found = extractor([Passage("We arrived. The fire was Caused by\na candle. We left.", "log.txt")])
    assert found == [CausalPair("a candle", "The fire", "log.txt", "The fire was Caused by a candle.", "caused by")]


def test_a_pair_across_two_sentences_keeps_both(extractor):
    (pair,) = extractor([Passage("We arrived. The valve stuck. This caused a leak.", "test")])
    assert pair.sentence == "The valve stuck. This caused a leak."


@pytest.mark.parametrize(
    "text",
    [
        "The ship's crew didn't sail because of the storm.",
        "The ship 's crew did n't sail because of the storm .",
        "`` The ship 's crew -LRB- ten men -RRB- did n't sail because of the storm . ''",
        "“The ship’s crew didn’t sail because of the storm.”",
        "THE SHIP'S CREW DIDN'T SAIL BECAUSE OF THE STORM.",
        "\ufeffthe ship's crew\r\ndidn't sail because\n  of the\u00a0storm",
        "- The ship's crew didn't sail because of the storm\n- Lunch was served",
        "(The ship's crew didn't sail because of the storm.)",
    ],
)
def test_tokenisation_case_quotes_and_line_breaks_change_nothing(extractor, text):
    ((cause, effect),) = sides(extractor, text)
    assert (cause.lower(), effect.lower().replace("’", "'")) == ("the storm", "the ship's crew didn't sail")


@pytest.mark.parametrize(
    "text",
    [
        "# Rain causes floods\nThe town is small.",
        "Rain causes floods\n==================\nThe town is small.",
        "| fault | rain caused a flood |\n| leak | due to frost |",
        "The valve stuck.\r\n\r\nThis caused a leak.",
        "",
        " \n ",
    ],
)
def test_headings_table_rows_and_other_paragraphs_give_no_side(extractor, text):
    assert sides(extractor, text) == []


def test_spans_count_code_points_of_the_text_as_given(extractor):
    text = "# Log 🌧\r\n\r\nWe met Dr. Roy. “The cellar\r\nflooded due  to a burst pipe.”"
    (found,) = extractor.locate(Passage(text, "test"))
    assert [text[start:end] for start, end in (found.cause, found.effect, found.connective, found.sentence)] == [
        "a burst pipe",
        "The cellar\r\nflooded",
        "due  to",
        "“The cellar\r\nflooded due  to a burst pipe.”",
    ]


def test_a_hedge_is_kept(extractor):
    text = "Dust may cause asthma. The roof fell, probably because of snow. Rain caused floods."
    assert [found.hedged for found in extractor.locate(Passage(text, "test"))] == [True, True, False]


def test_chunking_changes_nothing(extractor):
    texts = ["The valve stuck.", "This caused a leak.", "Rain caused floods.", "Sales fell, so the shop closed."]
    passages = [Passage(text, "test") for text in texts]
    assert extractor(passages) == [pair for passage in passages for pair in Extractor()([passage])]
    assert len(extractor(passages)) == 2


def test_a_passage_beyond_the_length_limit_of_spacy_is_read_to_its_end(extractor):
    text = "Frost caused cracks. " + ("x" * 150 + " stood. ") * 7000 + "!?" * 50_000 + " Rain caused floods."
    assert sides(extractor, text) == [("Frost", "cracks"), ("Rain", "floods")]


def test_an_endless_sentence_is_skipped_with_a_warning(extractor, capsys):
    found = extractor([Passage("rain caused floods and " * 500 + "\n\nFrost caused cracks", "notes.txt")])
    assert [pair.cause for pair in found] == ["Frost"]
    assert "notes.txt: skipped a sentence of 2,000 tokens" in capsys.readouterr().err


PIECES = 'rain|the road|closed|was|not|because|so|that|caused|by|due to|as a result|This|which|and|,|.|(|)|"|-|\n|😀'


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=30))
def test_on_any_text_the_sides_lie_apart_and_within_the_sentence(extractor, pieces):
    for found in extractor.locate(Passage(" ".join(pieces), "test")):
        first, second = sorted((found.cause, found.effect))
        assert found.sentence.start <= first.start < first.end <= second.start < second.end <= found.sentence.end


# The starter's sentences are simple enough to be split at the connective.
PLAIN_READINGS = [
    r"(?:because of|because|due to|owing to|thanks to|since) (?P<cause>[^,]+), (?P<effect>.+)",
    r"(?P<effect>.+?) (?:because of|because|due to|owing to|thanks to|as a result of) (?P<cause>.+)",
    r"(?P<effect>.+?) (?:stem|result)\w* from (?P<cause>.+)",
    r"(?P<effect>.+) (?:is|are|was|were) (?:caused|triggered) by (?P<cause>.+)",
    r"(?P<cause>.+?)[,;.] (?:and )?(?:so|therefore,?|as a result,?) (?P<effect>.+)",
    r"(?P<cause>.+) (?:cause[sd]?|(?:leads?|led) to|result\w* in|triggered|gave rise to|brought about) (?P<effect>.+)",
]


def plain_reading(sentence):
    match = next(filter(None, (re.fullmatch(rf"{reading}\.", sentence.lower()) for reading in PLAIN_READINGS)), None)
    return match and (match["cause"], match["effect"])


def test_the_starter_text_yields_500_distinct_correct_pairs(extractor):
    passages = [Passage(path.read_text(encoding="utf-8"), path.name) for path in sorted(STARTER.glob("*.txt"))]
    found = {(pair.cause.lower(), pair.effect.lower()): pair.sentence for pair in extractor(passages)}
    correct = [pair for pair, sentence in found.items() if pair == plain_reading(sentence)]
    assert len(correct) >= max(500, 0.95 * len(found))
