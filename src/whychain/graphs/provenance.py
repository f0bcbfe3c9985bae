"""The sources that gave each edge of a graph."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whychain.graphs.adjacency import Adjacency
from whychain.graphs.arrays import Strings, write_strings


def write_provenance(folder: Path, edges: np.ndarray, sources: np.ndarray, names: Sequence[str]) -> None:
    """Record that `names[sources[i]]` gave edge `edges[i]`. Every edge has a source."""
    ordered = sorted(names)
    rank = {name: place for place, name in enumerate(ordered)}
    ranks = np.array([rank[name] for name in names], np.int32)
    Adjacency.from_edges(edges, ranks[sources], int(edges.max(initial=-1)) + 1).save(folder, "sources")
    with write_strings(folder, "source_names") as extend:
        extend(ordered)


class Provenance:
    def __init__(self, folder: Path) -> None:
        self._sources = Adjacency.open(folder, "sources")
        self._names = Strings(folder, "source_names")

    def firsts(self) -> np.ndarray:
        """For each edge, the number of its first source."""
        return self._sources.indices[self._sources.indptr[:-1]]

    def only_from(self, names: Sequence[str]) -> np.ndarray:
        """For each edge, whether it has one source, and that is among these."""
        numbers = [number for name in names if (number := self._names.find(name)) is not None]
        return (self._sources.degrees() == 1) & np.isin(self.firsts(), numbers)

    def __getitem__(self, edge: int) -> str:
        """All of an edge's sources, sorted and joined by commas."""
        return ", ".join(self._names[source] for source in self._sources.neighbours(edge).tolist())
