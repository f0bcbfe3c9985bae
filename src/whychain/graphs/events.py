"""The causal event graph, opened for search."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from whychain.graphs.adjacency import Adjacency
from whychain.graphs.arrays import Strings, open_array
from whychain.graphs.provenance import Provenance
from whychain.graphs.terms import event_key
from whychain.records import CAUSES, Rule
from whychain.storage import open_artifact

KIND = "causal event graph"


@dataclass(frozen=True)
class EventGraph:
    """Events, numbered in the order of their keys, and edges from cause to effect, numbered as in `effects`."""

    effects: Adjacency
    causes: Adjacency
    keys: Strings
    wordings: Strings
    counts: np.ndarray
    sentences: Strings
    sources: Provenance
    rows: np.ndarray | None = None  # each edge's row in `sentences` and `sources`, where some edges are hidden

    @classmethod
    def open(cls, folder: Path) -> Self:
        open_artifact(folder, KIND)
        return cls(
            effects=Adjacency.open(folder, "effects"),
            causes=Adjacency.open(folder, "causes"),
            keys=Strings(folder, "keys"),
            wordings=Strings(folder, "wordings"),
            counts=open_array(folder, "counts"),
            sentences=Strings(folder, "sentences"),
            sources=Provenance(folder),
        )

    def without(self, *sources: str) -> Self:
        """This graph, as opened, less the edges that one of these alone gave. Their events may be left with no edge."""
        rows = (~self.sources.only_from(sources)).nonzero()[0]
        if len(rows) == len(self.counts):
            return self
        causes, effects = self.effects.origins()[rows], self.effects.indices[rows]
        return replace(
            self,
            effects=Adjacency.from_edges(causes, effects, len(self)),
            causes=Adjacency.from_edges(effects, causes, len(self)),
            counts=self.counts[rows],
            rows=rows,
        )

    def __len__(self) -> int:
        return len(self.keys)

    def first_sources(self) -> np.ndarray:
        """For each edge, the number of its first source."""
        return self.sources.firsts() if self.rows is None else self.sources.firsts()[self.rows]

    def text(self, node: int) -> str:
        return self.wordings[node]

    def texts(self, chunk: int = 1 << 14) -> Iterator[list[str]]:
        """Every event's text, in node order, `chunk` at a time."""
        for start in range(0, len(self), chunk):
            yield [self.wordings[node] for node in range(start, min(start + chunk, len(self)))]

    def find(self, text: str) -> int | None:
        """The node that this text would be merged into."""
        return self.keys.find(event_key(text))

    def rule(self, cause: int, effect: int) -> Rule | None:
        """The edge from one node to another, if there is one."""
        edge = self.effects.edge(cause, effect)
        if edge is None:
            return None
        row = edge if self.rows is None else self.rows.item(edge)
        return Rule(CAUSES, self.sources[row], float(self.counts[edge]), self.sentences[row])
