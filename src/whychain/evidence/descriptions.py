"""LSIN's retrieved descriptive graph (section 3.2.1)."""

import numpy as np

from whychain.evidence.frontier import Frontier
from whychain.graphs.concepts import ConceptGraph
from whychain.records import Fact


def descriptive_graph(concepts: ConceptGraph, node: int, neighbours: int) -> tuple[Fact, ...]:
    """The facts that join a concept to its strongest neighbours, then those among them, each part strongest first."""
    span = concepts.links.span(node)
    facts = concepts.link_facts[span]
    strongest = facts.argsort()[:neighbours]
    ring = Frontier(concepts.links, concepts.links.indices[span][strongest])
    among = np.unique(concepts.link_facts[ring.edges()[np.isin(ring.targets(), ring.nodes)]])
    return tuple(concepts.fact(number) for number in [*facts[strongest].tolist(), *among.tolist()])
