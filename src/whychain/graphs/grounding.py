"""The concept keys that a mention or a clause could be grounded in, best first."""

from whychain.graphs.lemmas import lemma
from whychain.graphs.terms import NEGATIONS, content_words, word_set

# These make no concept by themselves, unless they are all that the mention has.
_FUNCTION_WORDS = NEGATIONS | word_set(
    "up down out off over away back around through under after before again all other more most can will have "
    "man woman boy girl person people one two three four five six seven eight nine ten"
)
_LIGHT_VERBS = word_set("get go come make take give put become begin start keep let try want decide need feel seem")
_IRREGULAR_PLURALS = word_set("children feet geese men mice teeth women")


def candidate_keys(text: str, max_words: int) -> list[str]:
    """Runs of content lemmas, longest first, then with the fewest light words.

    Among equals the first verb wins, or else the last word, which is the head of a noun phrase.
    """
    found = content_words(text)
    lemmas = [lemma(word) for word in found]
    function = [base in _FUNCTION_WORDS or base[0].isdigit() for base in lemmas]
    light = [minor or base in _LIGHT_VERBS for base, minor in zip(lemmas, function, strict=True)]
    verb = [_looks_like_verb(word) for word in found]
    runs = [
        slice(start, stop)
        for start in range(len(lemmas))
        for stop in range(start + 1, min(start + max_words, len(lemmas)) + 1)
        if stop - start == len(lemmas) or not all(function[start:stop])
    ]

    def rank(run: slice) -> tuple[int, ...]:
        place = run.start if any(verb[run]) else 2 * len(lemmas) - run.start
        return run.start - run.stop, sum(light[run]), place

    return [" ".join(lemmas[run]) for run in sorted(runs, key=rank)]


def _looks_like_verb(word: str) -> bool:
    """Without a tagger: a word that is inflected, but not as a plural or a comparative."""
    if word.endswith(("s", "er", "est")) or word in _IRREGULAR_PLURALS:
        return False
    return word != lemma(word) or (word.endswith("ed") and not word.endswith("eed") and len(word) > 4)
