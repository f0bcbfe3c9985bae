"""One step of breadth-first search, for many nodes at once."""

import numpy as np

from whychain.graphs.adjacency import Adjacency


class Frontier:
    """Nodes that are about to be expanded. `volume` is the number of their edges, known before any is read."""

    def __init__(self, graph: Adjacency, nodes: np.ndarray) -> None:
        self.graph = graph
        self.nodes = nodes
        self._stops = graph.indptr[1:].take(nodes)
        self.degrees = self._stops - graph.indptr.take(nodes)
        self._totals = self.degrees.cumsum()
        self.volume: int = self._totals.item(-1) if len(nodes) else 0

    def edges(self) -> np.ndarray:
        """The ids of the nodes' edges, node by node."""
        edges = (self._stops - self._totals).repeat(self.degrees)
        edges += np.arange(self.volume)
        return edges

    def origins(self) -> np.ndarray:
        """The node that each of `edges` leaves."""
        return self.nodes.repeat(self.degrees)

    def targets(self) -> np.ndarray:
        """The node that each of `edges` enters."""
        return self.graph.indices.take(self.edges())
