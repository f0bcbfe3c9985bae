"""The statistical baselines of ExCAR's Table 1: how strongly the words of a cause go with those of an effect."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

PENALTY = 0.66  # the alpha of Luo et al. (2016), which holds frequent words down
NECESSITY = 0.9  # their lambda: the weight of necessity beside sufficiency

Terms = Callable[[str], list[str]]


class WordPair(NamedTuple):
    cause: str
    effect: str
    support: int  # of the graph's pairs that have both
    strength: float


class WordStatistics:
    """Counts over a graph's pairs. `edges` is (events, events), with the number of pairs from cause to effect."""

    def __init__(self, events: Iterable[str], edges: sparse.csr_array, terms: Terms, measure: str) -> None:
        self._terms, self._measure = terms, measure
        vectoriser = CountVectorizer(analyzer=lambda text: terms(text) or [""], binary=True)  # it refuses no terms
        self._column: dict[str, int] = {}
        if edges.nnz:
            holds = sparse.csr_array(vectoriser.fit_transform(events))
            self._column = vectoriser.vocabulary_
            if "" in self._column:
                holds = holds.multiply(np.arange(holds.shape[1]) != self._column[""]).tocsr()
            self._counts = (holds.T @ edges @ holds).tocsr()  # (terms, terms)
            if measure == "pmi":
                self._counts = self._counts + self._counts.T
            self._counts.sum_duplicates()
            self._as_cause, self._as_effect = self._counts.sum(1), self._counts.sum(0)
            self._total = float(self._as_cause.sum())

    def __call__(self, cause: str, effect: str) -> tuple[float, list[WordPair]]:
        """The score of two texts, and the pairs of terms that add to it, strongest first."""
        causes, effects = (list(dict.fromkeys(self._terms(text))) for text in (cause, effect))
        pairs = sorted(self._pairs(causes, effects), key=lambda pair: -pair.strength)
        size = len(causes) + len(effects) if self._measure == "cs" else len(causes) * len(effects)
        return sum(pair.strength for pair in pairs) / max(size, 1), pairs

    def _pairs(self, causes: Sequence[str], effects: Sequence[str]) -> Iterable[WordPair]:
        for cause, effect in ((one, other) for one in causes for other in effects):
            row, column = self._column.get(cause), self._column.get(effect)
            if row is None or column is None or not (count := int(self._counts[row, column])):
                continue
            both, first, second = (n / self._total for n in (count, self._as_cause[row], self._as_effect[column]))
            if self._measure == "cs":
                necessity, sufficiency = both / (first**PENALTY * second), both / (first * second**PENALTY)
                strength = necessity**NECESSITY * sufficiency ** (1 - NECESSITY)
            else:
                strength = np.log(both / (first * second))
            if strength > 0:  # so a pair that was seen never counts for less than one that was not
                yield WordPair(cause, effect, count, float(strength))
