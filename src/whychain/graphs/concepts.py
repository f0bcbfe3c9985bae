"""The concept graph, opened for grounding and search."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.parquet as pq

from whychain.graphs.adjacency import Adjacency
from whychain.graphs.arrays import Strings, open_array
from whychain.graphs.concept_builder import CAUSAL_PAIRS_FILE, KIND, build_concept_graph
from whychain.graphs.grounding import candidate_keys
from whychain.graphs.provenance import Provenance
from whychain.records import CausalPair, Fact
from whychain.storage import open_artifact

__all__ = ["ConceptGraph", "build_concept_graph"]


@dataclass(frozen=True)
class ConceptGraph:
    """Concepts, numbered in the order of their keys, and facts, numbered from the strongest.

    `links` is undirected: it has an edge each way between two concepts that any fact joins.
    """

    folder: Path
    links: Adjacency
    link_facts: np.ndarray  # the strongest fact behind each edge of `links`
    facts: np.ndarray  # (facts, 3): head, relation, tail
    keys: Strings
    names: Strings
    relations: Strings
    sources: Provenance
    max_words: int

    @classmethod
    def open(cls, folder: Path) -> Self:
        details = open_artifact(folder, KIND)
        return cls(
            folder=folder,
            links=Adjacency.open(folder, "links"),
            link_facts=open_array(folder, "link_facts"),
            facts=open_array(folder, "facts"),
            keys=Strings(folder, "keys"),
            names=Strings(folder, "names"),
            relations=Strings(folder, "relations"),
            sources=Provenance(folder),
            max_words=details["max_words"],
        )

    def __len__(self) -> int:
        return len(self.keys)

    def locate(self, text: str) -> int | None:
        """The node of the longest concept in a text, matched by lemma and without stop words."""
        nodes = map(self.keys.find, candidate_keys(text, self.max_words))
        return next((node for node in nodes if node is not None), None)

    def ground(self, text: str) -> str | None:
        """The name of the concept that `locate` finds."""
        node = self.locate(text)
        return None if node is None else self.names[node]

    def fact(self, number: int) -> Fact:
        head, relation, tail = self.facts[number].tolist()
        return Fact(self.names[head], self.relations[relation], self.names[tail], self.sources[number])

    def fact_between(self, one: int, other: int) -> Fact | None:
        """The strongest fact that joins two nodes, whichever way it points."""
        edge = self.links.edge(one, other)
        return None if edge is None else self.fact(self.link_facts.item(edge))

    def causal_pairs(self) -> Iterator[CausalPair]:
        """The triples of causal relations, cause first, worded as their sources have them."""
        with pq.ParquetFile(self.folder / CAUSAL_PAIRS_FILE) as file:
            for batch in file.iter_batches():
                yield from (CausalPair(**row) for row in batch.to_pylist())
