"""The baseline of both papers: the encoder and a linear layer, with no knowledge."""

from whychain.explanations import Explanation
from whychain.models.encoder import Encoder
from whychain.models.interface import Batch, Output, PairModel
from whychain.models.pair_head import PairHead
from whychain.models.settings import ModelSettings


class Bert(PairModel):
    def __init__(self, encoder: Encoder, settings: ModelSettings) -> None:
        super().__init__(encoder)
        self.classify = PairHead(3 * encoder.width, self.directions, settings.dropout)

    def forward(self, batch: Batch, explain: bool = False) -> Output:
        scores = self.classify(self.encoder.in_context(batch.examples).features())
        return Output(scores, scores.new_zeros(()), [Explanation()] * len(scores) if explain else [])
