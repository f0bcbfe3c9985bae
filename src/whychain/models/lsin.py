"""LSIN (Cao et al. 2021): descriptive graphs, and a latent structure over the relational path."""

from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Tensor, nn

from whychain.explanations import Explanation
from whychain.models.encoder import Context, Encoder, Insertions
from whychain.models.flattening import flatten
from whychain.models.gcn import Gcn
from whychain.models.interface import Batch, FrozenVectors, Output, PairModel
from whychain.models.pair_head import PairHead
from whychain.models.path_reasoners import path_reasoner
from whychain.models.relation_vectors import RelationVectors
from whychain.models.settings import LsinSettings
from whychain.records import Description, Evidence, Fact, relation_words

Node = int | str  # an event's row in the context, or a concept


class Lsin(PairModel):
    def __init__(self, encoder: Encoder, settings: LsinSettings) -> None:
        super().__init__(encoder)
        self.settings, width = settings, encoder.width
        self.describes = settings.descriptive not in ("flattened", "none")
        self.relates = settings.relational != "none"
        if self.describes:
            self.gcn = Gcn(width, settings.gcn_layers, settings.graph_dropout, stabilise=settings.stabilise)
        if self.relates:
            self.reasoner = path_reasoner(width, settings)
        self.relations = RelationVectors(width) if self.relates and settings.relation_vectors else None
        features = (3 + 2 * self.describes + 2 * self.relates) * width
        self.classify = PairHead(features, self.directions, settings.dropout)

    def frozen_texts(self, evidence: Evidence) -> Iterable[str]:
        if self.describes:
            yield from self._neighbours(evidence.first) + self._neighbours(evidence.second)
        if self.relates:
            yield from evidence.path[1:-1]
        if self.relations:
            yield from (relation_words(fact.relation) for fact in evidence.path_facts)

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        context = self._read(batch)
        graphs, structures = self._graph_features(batch, context)
        scores = self.classify(torch.cat([context.features(), *graphs.values()], -1))  # Eq. 1, 12, 13
        return Output(scores, scores.new_zeros(()), list(self._explain(batch, structures)) if explain else [])

    def _read(self, batch: Batch) -> Context:
        insertions = self._flatten(batch) if self.settings.descriptive == "flattened" else None
        return self.encoder.in_context(batch.examples, insertions)

    def _graph_features(self, batch: Batch, context: Context) -> tuple[dict[str, Tensor], Tensor | None]:
        """Those of the "facts" and of the "path", if this variant reads them, and the path's structure."""
        features, structures = {}, None
        if self.describes:
            features["facts"] = self._describe(batch, context)
        if self.relates:
            features["path"], structures = self._relate(batch, context)
        return features, structures

    def _facts(self, description: Description) -> tuple[Fact, ...]:
        """Those that this variant reads. In the paper's hybrid, generated facts stand in where none was retrieved."""
        match self.settings.descriptive:
            case "hybrid":
                return description.retrieved or description.generated
            case "retrieved":
                return description.retrieved
            case "generated":
                return description.generated
            case "flattened":
                return flatten(description, self.encoder.tokenizer).facts
        return ()

    def _neighbours(self, description: Description) -> list[str]:
        concepts = dict.fromkeys(concept for fact in self._facts(description) for concept in (fact.head, fact.tail))
        return [concept for concept in concepts if concept != description.concept]

    def _flatten(self, batch: Batch) -> Sequence[Insertions]:
        evidence, insertions = iter(batch.evidence), []
        for example in batch.examples:
            descriptions: dict[int, Description] = {}
            for (first, second), found in zip(example.pairs, evidence, strict=False):
                descriptions |= {first: found.first, second: found.second}
            insertions.append({key: flatten(one, self.encoder.tokenizer).tokens for key, one in descriptions.items()})
        return insertions

    def _describe(self, batch: Batch, context: Context) -> Tensor:
        """(pairs, 2 * width). An event's graph is encoded once, however many pairs it is in."""
        descriptions: dict[int, Description] = {}
        for first, second, evidence in zip(context.first, context.second, batch.evidence, strict=True):
            descriptions |= {first: evidence.first, second: evidence.second}
        graphs: list[list[Node]] = []
        edges = []
        for event, description in sorted(descriptions.items()):
            neighbours = self._neighbours(description)
            node = {concept: number for number, concept in enumerate([description.concept, *neighbours])}
            graphs.append([event, *neighbours])
            edges += [(event, node[fact.head], node[fact.tail]) for fact in self._facts(description)]
        nodes, _ = _start_nodes(graphs, context.events, batch.vectors)
        adjacency = nodes.new_zeros(len(graphs), nodes.shape[1], nodes.shape[1])
        graph, head, tail = torch.tensor(edges, dtype=torch.long).view(-1, 3).unbind(1)
        adjacency[graph, head, tail] = adjacency[graph, tail, head] = 1
        return context.of_pairs(self.gcn(nodes, adjacency))  # Eq. 3

    def _relate(self, batch: Batch, context: Context) -> tuple[Tensor, Tensor | None]:
        """(pairs, 2 * width), and the last block's structure. A pair with no path has its two events alone."""
        graphs: list[list[Node]] = [
            [first, *evidence.path[1:-1], second]
            for first, second, evidence in zip(context.first, context.second, batch.evidence, strict=True)
        ]
        nodes, real = _start_nodes(graphs, context.events, batch.vectors)
        if self.relations:
            nodes = self.relations(nodes, batch.evidence, batch.vectors)
        nodes, structures = self.reasoner(nodes, real)
        last = nodes[torch.arange(len(graphs), device=nodes.device), real.sum(1) - 1]
        return torch.cat([nodes[:, 0], last], -1), structures  # Eq. 11

    def _explain(self, batch: Batch, structures: Tensor | None) -> Iterator[Explanation]:
        """Only what this variant has read."""
        weights = [[]] * len(batch.evidence) if structures is None else structures.tolist()
        for (first, second), evidence, structure in zip(batch.mentions(), batch.evidence, weights, strict=True):
            nodes = (first, *evidence.path[1:-1], second) if self.relates else ()
            yield Explanation(
                facts=self._facts(evidence.first) + self._facts(evidence.second),
                path_facts=evidence.path_facts if self.relates else (),
                nodes=nodes,
                structure=tuple(tuple(row[: len(nodes)]) for row in structure[: len(nodes)]),
            )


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
