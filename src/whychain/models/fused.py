"""ExCAR's chains and LSIN's graphs over one pass of one encoder, each behind a learned gate."""

import torch
from torch import Tensor, nn

from whychain.explanations import Gates
from whychain.models.encoder import Context, Encoder
from whychain.models.excar import Excar
from whychain.models.interface import Batch, Output
from whychain.models.lsin import Lsin
from whychain.models.settings import FusedSettings
from whychain.records import Evidence


class Fused(Lsin):
    """The score is linear in each kind of evidence, so a gate scales that kind's share of it. The text has no gate."""

    def __init__(self, encoder: Encoder, settings: FusedSettings) -> None:
        super().__init__(encoder, settings)
        self.excar = Excar(encoder, settings)
        vectors = {"chains": self.directions, "facts": 2 * self.describes, "path": 2 * self.relates}
        self.gates = nn.ModuleDict(
            {kind: nn.Linear((1 + count) * encoder.width, 1) for kind, count in vectors.items() if count}
        )

    def frozen_texts(self, evidence: Evidence) -> list[str]:
        return [*super().frozen_texts(evidence), *self.excar.frozen_texts(evidence)]

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        context = self._read(batch)
        graphs, structures = self._graph_features(batch, context)
        chains, states = self.excar.reason(batch, explain, context)
        gates = self._open(batch, context, {"chains": states, **graphs})
        gated = (gates[kind] * features for kind, features in graphs.items())
        scores = self.classify(torch.cat([context.features(), *gated], -1)) + gates["chains"] * chains.scores
        if not explain:
            return Output(scores, chains.loss, [])
        shut = torch.zeros_like(gates["chains"])
        shown = torch.cat([gates.get(kind, shut) for kind in Gates._fields], -1).tolist()
        explanations = [
            of_graphs._replace(chains=of_chains.chains, gates=Gates(*own))
            for of_graphs, of_chains, own in zip(
                self._explain(batch, structures), chains.explanations, shown, strict=True
            )
        ]
        return Output(scores, chains.loss, explanations)

    def _open(self, batch: Batch, context: Context, features: dict[str, Tensor]) -> dict[str, Tensor]:
        """Each kind's gate (pairs, 1), from the text and that evidence. It is 0 for a pair that has none."""
        found = {
            "chains": [bool(one.forward or one.backward) for one in batch.evidence],
            "facts": [bool(self._facts(one.first) or self._facts(one.second)) for one in batch.evidence],
            "path": [bool(one.path) for one in batch.evidence],
        }
        return {
            kind: self.gates[kind](torch.cat([context.sentence, own], -1)).sigmoid()
            * own.new_tensor(found[kind])[:, None]
            for kind, own in features.items()
        }
