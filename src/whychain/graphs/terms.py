"""Normalisation: the keys under which different wordings of an event, or of a concept, become one node."""

import re
import unicodedata
from itertools import pairwise

from whychain.graphs.lemmas import lemma


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATIONS = word_set("no not never none nobody nothing neither nor without")
_DETERMINERS = word_set("a an the this these those my your his her its our their")
_PERSONS = word_set("someone somebody person personx persony i you he she we they")
# Light verbs and particles are not stop words: they tell "give up" from "take off".
STOP_WORDS = (
    _DETERMINERS
    | (_PERSONS - {"person"})
    | word_set(
        "me him it us them myself yourself himself herself itself oneself ourselves themselves something else "
        "that some any each such who whom whose which what there here be do would could should shall might must "
        "to of in on at by for from with into onto upon about as than and or but if so then because when while "
        "very too also just really"
    )
)

_HAN = "[\u3400-\u9fff]"
HAN = re.compile(f"{_HAN}+")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_HAN_GAP = re.compile(rf"(?<={_HAN})\W+|(?<!\W)\W++(?={_HAN})")  # Chinese has no spaces to keep
_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_NEGATED_STEMS = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_UNMARKED = {
    f"{stem}nt": f"{stem}n't"
    for stem in word_set("do does did is are was were has have had ca wo could would should ai")
} | {"cannot": "can't"}
_CONTRACTS_IS = word_set("he she it that there what who")


def words(text: str) -> list[str]:
    """Lower-case words without punctuation, with contractions spelt out. A possessive's "'s" is a word."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'")
        text = _HAN_GAP.sub("", text)
    found = _WORD.findall(text.casefold())
    if "'" not in text and _UNMARKED.keys().isdisjoint(found):
        return found
    return [part for word in found for part in _spell_out(_UNMARKED.get(word, word))]


def _spell_out(word: str) -> list[str]:
    stem, _, clitic = word.rpartition("'")
    if not stem:
        return [word]
    if word.endswith("n't"):
        stem = stem[:-1]
        return [_NEGATED_STEMS.get(stem, stem), "not"] if stem else ["not"]
    if clitic == "s":
        return [stem, "is" if stem in _CONTRACTS_IS else "'s"]
    return [stem, _CLITICS[clitic]] if clitic in _CLITICS else [word]


def event_key(text: str) -> str:
    """Lemmas, without determiners, a leading "to" or a generic person subject. Empty if the text has no word.

    "Someone is calling a taxi" and "to call the taxi" both give "call taxi". A negation stays, and so does
    the "be" of a passive.
    """
    found = words(text)
    if "else" in found:  # "someone else" is as generic as "someone"
        found = [word for before, word in pairwise(["", *found]) if word != "else" or before not in _PERSONS]
    kept: list[str] = []
    for word, following in pairwise(found):
        base = lemma(word)
        if not (
            word in _DETERMINERS
            or word == "'s"
            or (word in _PERSONS and following == "'s")
            or (not kept and (word == "to" or word in _PERSONS))
            or (base == "do" and following == "not")
            or (base == "be" and following.endswith("ing") and lemma(following) != following)
        ):
            kept.append(base)
    if found and found[-1] != "'s":  # the last word is no determiner or subject: "gets an A", "hits her"
        kept.append(lemma(found[-1]))
    return " ".join(kept)


def content_words(text: str) -> list[str]:
    """The words that are not stop words, as they are inflected. Negations are among them."""
    return [word for word in words(text) if word != "'s" and word not in STOP_WORDS and lemma(word) not in STOP_WORDS]


def concept_key(text: str) -> str:
    """The lemmas of the content words: "going to bed" gives "go bed". Empty if there are only stop words."""
    return " ".join(map(lemma, content_words(text)))
