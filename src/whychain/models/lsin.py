"""LSIN (Cao et al. 2021): descriptive graphs, and a latent structure over the relational path."""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from whychain.explanations import Explanation
from whychain.models.encoder import Context, Encoder
from whychain.models.gcn import Dcgcn, Gcn
from whychain.models.interface import Batch, FrozenVectors, Output, PairModel
from whychain.models.matrix_tree import StructureInduction
from whychain.models.settings import LsinSettings
from whychain.records import Description, Evidence, Fact

Node = int | str  # an event's row in the context, or a concept


class Lsin(PairModel):
    def __init__(self, encoder: Encoder, settings: LsinSettings) -> None:
        super().__init__(encoder)
        width, blocks = encoder.width, range(settings.blocks)
        self.gcn = Gcn(width, settings.gcn_layers, settings.graph_dropout)
        self.inductions = nn.ModuleList(StructureInduction(width) for _ in blocks)
        self.dcgcns = nn.ModuleList(Dcgcn(width, settings.dcgcn_layers, settings.graph_dropout) for _ in blocks)
        self.classify = nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(7 * width, self.directions))

    def frozen_texts(self, evidence: Evidence) -> Iterable[str]:
        return [*_neighbours(evidence.first), *_neighbours(evidence.second), *evidence.path[1:-1]]

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        context = self.encoder.in_context(batch.examples)
        descriptive = self._describe(batch, context)
        relational, structure = self._relate(batch, context)
        features = torch.cat([context.features(), descriptive, relational], -1)  # Eq. 12
        scores = self.classify(features)  # Eq. 13
        return Output(scores, scores.new_zeros(()), _explain(batch, structure) if explain else [])

    def _describe(self, batch: Batch, context: Context) -> Tensor:
        """(pairs, 2 * width). An event's graph is encoded once, however many pairs it is in."""
        descriptions: dict[int, Description] = {}
        for first, second, evidence in zip(context.first, context.second, batch.evidence, strict=True):
            descriptions |= {first: evidence.first, second: evidence.second}
        graphs: list[list[Node]] = []
        edges = []
        for event, description in sorted(descriptions.items()):
            neighbours = _neighbours(description)
            node = {concept: number for number, concept in enumerate([description.concept, *neighbours])}
            graphs.append([event, *neighbours])
            edges += [(event, node[fact.head], node[fact.tail]) for fact in _facts(description)]
        nodes, _ = _start_nodes(graphs, context.events, batch.vectors)
        adjacency = nodes.new_zeros(len(graphs), nodes.shape[1], nodes.shape[1])
        graph, head, tail = torch.tensor(edges, dtype=torch.long).view(-1, 3).unbind(1)
        adjacency[graph, head, tail] = adjacency[graph, tail, head] = 1
        return context.of_pairs(self.gcn(nodes, adjacency))  # Eq. 3

    def _relate(self, batch: Batch, context: Context) -> tuple[Tensor, Tensor]:
        """(pairs, 2 * width), and the last block's structure. A pair with no path has its two events alone."""
        graphs: list[list[Node]] = [
            [first, *evidence.path[1:-1], second]
            for first, second, evidence in zip(context.first, context.second, batch.evidence, strict=True)
        ]
        nodes, real = _start_nodes(graphs, context.events, batch.vectors)
        for induce, reason in zip(self.inductions, self.dcgcns, strict=True):
            structure = induce(nodes, real)
            nodes = reason(nodes, structure)
        last = nodes[torch.arange(len(graphs), device=nodes.device), real.sum(1) - 1]
        return torch.cat([nodes[:, 0], last], -1), structure  # Eq. 11


def _facts(description: Description) -> tuple[Fact, ...]:
    """The paper's hybrid: generated facts stand in where none was retrieved."""
    return description.retrieved or description.generated


def _neighbours(description: Description) -> list[str]:
    concepts = dict.fromkeys(concept for fact in _facts(description) for concept in (fact.head, fact.tail))
    return [concept for concept in concepts if concept != description.concept]


def _start_nodes(graphs: Sequence[Sequence[Node]], events: Tensor, vectors: FrozenVectors) -> tuple[Tensor, Tensor]:
    """An event starts from its vector in context, and a concept from its frozen one.

    Returns the padded nodes (graphs, nodes, width) and which of them are real (graphs, nodes).
    """
    concepts = list(dict.fromkeys(node for graph in graphs for node in graph if isinstance(node, str)))
    row: dict[Node, int] = {node: number for number, node in enumerate([*range(len(events)), *concepts])}
    table = torch.cat([events, vectors[concepts].to(events), events.new_zeros(1, events.shape[1])])
    size, padding = max(map(len, graphs)), len(row)
    padded = [[row[node] for node in graph] + [padding] * (size - len(graph)) for graph in graphs]
    rows = torch.tensor(padded, device=events.device)
    return nn.functional.embedding(rows, table), rows != padding


def _explain(batch: Batch, structures: Tensor) -> list[Explanation]:
    explanations = []
    for (first, second), evidence, structure in zip(batch.mentions(), batch.evidence, structures.tolist(), strict=True):
        nodes = (first, *evidence.path[1:-1], second)
        explanations.append(
            Explanation(
                facts=_facts(evidence.first) + _facts(evidence.second),
                path_facts=evidence.path_facts,
                nodes=nodes,
                structure=tuple(tuple(row[: len(nodes)]) for row in structure[: len(nodes)]),
            )
        )
    return explanations
