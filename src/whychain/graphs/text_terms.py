"""The terms of a text that the statistical baselines count."""

from collections.abc import Collection

from whychain.graphs.terms import HAN, concept_key

LONGEST_PHRASE = 3


def text_terms(text: str, phrases: Collection[str] = ()) -> list[str]:
    """Its content lemmas, then the runs of them that are among `phrases`. Chinese gives pairs of characters."""
    lemmas = concept_key(HAN.sub(" ", text)).split()
    runs = (
        lemmas[start : start + size] for size in range(2, LONGEST_PHRASE + 1) for start in range(len(lemmas) - size + 1)
    )
    characters = [run[start : start + 2] for run in HAN.findall(text) for start in range(max(1, len(run) - 1))]
    return lemmas + [phrase for phrase in map(" ".join, runs) if phrase in phrases] + characters
