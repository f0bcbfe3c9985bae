"""The relations along a path, as vectors added to its nodes. LSIN's paper reads a path's concepts alone."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from whychain.models.interface import FrozenVectors
from whychain.records import Evidence, relation_words


class RelationVectors(nn.Module):
    """A relation starts from the frozen vector of its name, so any graph's relations can be read."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.roles = nn.Linear(width, 2 * width)  # what a fact tells its head, and what it tells its tail

    def forward(self, nodes: Tensor, evidence: Sequence[Evidence], vectors: FrozenVectors) -> Tensor:
        """(graphs, nodes, width), one graph for each path -> the same shape."""
        relations = sorted({fact.relation for found in evidence for fact in found.path_facts})
        places = [
            (graph, step + offset, 2 * relations.index(fact.relation) + (found.path[step + offset] != fact.head))
            for graph, found in enumerate(evidence)
            for step, fact in enumerate(found.path_facts)
            for offset in (0, 1)
        ]
        graph, node, role = torch.tensor(places, dtype=torch.long, device=nodes.device).view(-1, 3).unbind(1)
        told = self.roles(vectors[[relation_words(name) for name in relations]].to(nodes)).view(-1, nodes.shape[-1])
        return nodes.index_put((graph, node), told[role], accumulate=True)
