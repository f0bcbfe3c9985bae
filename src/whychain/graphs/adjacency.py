"""Edges between node ids, as compressed sparse rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from whychain.graphs.arrays import open_array, save_array


@dataclass(frozen=True)
class Adjacency:
    """Node n's neighbours are `indices[indptr[n]:indptr[n + 1]]`, ascending. An edge's id is its place in `indices`."""

    indptr: np.ndarray
    indices: np.ndarray

    @classmethod
    def from_edges(cls, origins: np.ndarray, targets: np.ndarray, size: int) -> Self:
        """The graph of `size` nodes with these edges, which may repeat and come in any order."""
        packed = origins.astype(np.int64) << 32 | targets.astype(np.int64)
        packed.sort()
        packed = packed[run_starts(packed)]
        indptr = np.zeros(size + 1, np.int64)
        np.cumsum(np.bincount(packed >> 32, minlength=size), out=indptr[1:])
        return cls(indptr, (packed & 0xFFFFFFFF).astype(np.int32))

    @classmethod
    def open(cls, folder: Path, name: str) -> Self:
        return cls(open_array(folder, f"{name}.indptr"), open_array(folder, f"{name}.indices"))

    def save(self, folder: Path, name: str) -> None:
        save_array(folder, f"{name}.indptr", self.indptr, "<i8")
        save_array(folder, f"{name}.indices", self.indices, "<i4")

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def degrees(self) -> np.ndarray:
        return np.diff(self.indptr)

    def origins(self) -> np.ndarray:
        """Of each edge."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.degrees())

    def span(self, node: int) -> slice:
        """The ids of a node's edges."""
        return slice(self.indptr.item(node), self.indptr.item(node + 1))

    def neighbours(self, node: int) -> np.ndarray:
        return self.indices[self.span(node)]

    def edge(self, origin: int, target: int) -> int | None:
        span = self.span(origin)
        edge = span.start + int(self.indices[span].searchsorted(self.indices.dtype.type(target)))
        return edge if edge < span.stop and self.indices.item(edge) == target else None


def run_starts(values: np.ndarray) -> np.ndarray:
    """A mask of the values that differ from the one before them."""
    mask = np.empty(len(values), bool)
    mask[:1] = True
    np.not_equal(values[1:], values[:-1], out=mask[1:])
    return mask
