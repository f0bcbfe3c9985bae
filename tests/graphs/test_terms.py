import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whychain
from whychain.graphs.lemmas import lemma
from whychain.graphs.terms import concept_key, event_key


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("earthquakes", "earthquake"),
        ("fled", "flee"),
        ("shootings", "shoot"),
        ("dying", "die"),
        ("wounded", "wound"),
        ("number", "number"),
        ("second", "second"),
        ("as", "as"),
        ("news", "news"),
    ],
)
def test_a_word_gets_its_dictionary_form(word, expected):
    assert lemma(word) == expected


@pytest.mark.parametrize(
    "wordings",
    [
        ["someone calls a taxi", "to call a taxi", "He called the taxi.", "You're calling taxis", "CALL  TAXI"],
        ["someone keeps someone's temper", "to keep her temper", "someone else keeps someone else's temper"],
        ["she doesn't eat", "he didn’t eat", "they dont eat", "to not eat"],
        ["I can't sleep", "you cannot sleep", "can not sleep"],
    ],
)
def test_wordings_of_one_event_share_a_key(wordings):
    assert len({event_key(wording) for wording in wordings}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("he eats", "he doesn't eat"),
        ("he will go", "he won't go"),
        ("someone comes", "no one comes"),
        ("someone comes", "nobody comes"),
        ("has money", "has no money"),
        ("leaves with a coat", "leaves without a coat"),
        ("someone kills", "someone is killed"),
        ("the dog barks", "someone barks"),
        ("gets an A", "gets"),
    ],
)
def test_different_events_keep_different_keys(one, other):
    assert event_key(one) != event_key(other)


@pytest.mark.parametrize(
    ("text", "key"),
    [("Going to bed", "go bed"), ("ice_cream", "ice cream"), ("isn't sleeping", "not sleep"), ("it was", "")],
)
def test_a_concept_loses_stop_words_and_keeps_negation(text, key):
    assert concept_key(text) == key


def test_text_in_another_script_is_kept():
    assert event_key("下雨了。") == concept_key("下雨了") == "下雨了"


@given(st.text() | st.text("nt's a-_’"))
def test_any_text_gives_keys_without_stray_spaces(text):
    for key in (event_key(text), concept_key(text)):
        assert key == " ".join(key.split())


def test_normalising_imports_neither_spacy_nor_torch():
    code = (
        "import sys; from whychain.graphs.terms import event_key;"
        "event_key('it rained'); sys.exit('spacy' in sys.modules or 'torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(whychain.__file__).parents[1], check=True)
