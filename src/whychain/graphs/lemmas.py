"""English lemmas from spacy-lookups-data, read directly because importing spaCy also imports torch."""

import gzip
import json
from functools import cache, lru_cache
from importlib.metadata import distribution
from typing import Any

# The table knows no parts of speech. These are the common words for which it picks the rarer reading.
_CORRECTIONS = {"dying": "die", "does": "do", "am": "be", "is": "be", "leaves": "leave", "lives": "live"}
_UNINFLECTED = (
    "best better bit bound cannot ceiling clothes data during evening goods ground hi media morning "
    "news shorts species well worse worst wound"
)
_SUFFIXES = (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))


def _read(table: str) -> Any:
    path = distribution("spacy-lookups-data").locate_file(f"spacy_lookups_data/data/en_lemma_{table}.json.gz")
    with gzip.open(str(path)) as file:
        return json.load(file)


@cache
def _dictionary() -> tuple[dict[str, str], frozenset[str]]:
    """The lemma of each inflected form, and the words that are known to be lemmas."""
    index = _read("index")
    nouns = set(index["noun"])
    forms = {
        form: base
        for form, base in _read("lookup").items()
        if len(form) > 2
        and form.isalpha()
        and base.isalpha()
        and base.islower()
        and not (form.endswith(("er", "est")) and form in nouns)  # "number" is not a degree of "numb"
    }
    forms |= _CORRECTIONS | {word: word for word in _UNINFLECTED.split()}
    return forms, frozenset(nouns.union(*index.values(), forms.values()))


def _step(word: str) -> str:
    forms, lemmas = _dictionary()
    if word in forms:
        return forms[word]
    if word not in lemmas:
        for suffix, ending in _SUFFIXES:
            base = word.removesuffix(suffix) + ending
            if word.endswith(suffix) and len(base) > 3 and base in lemmas:
                return base
    return word


@lru_cache(maxsize=1 << 18)
def lemma(word: str) -> str:
    """The lemma of a lower-case word, followed to its end: "shootings", "shooting" and "shot" all give "shoot"."""
    seen = []
    while word not in seen:
        seen.append(word)
        word = _step(word)
    return min(seen[seen.index(word) :])  # two forms may name each other
