"""The baseline of both papers: the encoder and a linear layer, with no knowledge. `interactions` is ours."""

from whychain.explanations import Explanation
from whychain.models.encoder import Encoder
from whychain.models.interactions import Interactions
from whychain.models.interface import Batch, Output, PairModel
from whychain.models.pair_head import PairHead
from whychain.models.settings import BertSettings


class Bert(PairModel):
    def __init__(self, encoder: Encoder, settings: BertSettings) -> None:
        super().__init__(encoder)
        self.classify = PairHead(3 * encoder.width, self.directions, settings.dropout)
        self.interactions = (
            Interactions(encoder.width, self.directions, settings.dropout) if settings.interactions else None
        )

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        context = self.encoder.in_context(batch.examples, between=self.interactions is not None)
        scores = self.classify(context.features())
        if self.interactions:
            scores = scores + self.interactions(context)
        return Output(scores, scores.new_zeros(()), [Explanation()] * len(scores) if explain else [])
