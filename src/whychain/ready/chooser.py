"""The network that scores a cause with an effect."""

from collections.abc import Sequence

import torch
from tokenizers import Encoding
from torch import Tensor, nn

from whychain.ready.transformer import Adapter, Transformer, like_lengths

Clauses = tuple[str, str]  # the cause and the effect


class Chooser(nn.Module):
    def __init__(self, transformer: Transformer, rank: int) -> None:
        super().__init__()
        self.transformer, self.adapter = transformer, Adapter(transformer, rank)
        self.head = nn.Linear(transformer.width, 1)

    def encode(self, pairs: Sequence[Clauses]) -> list[Encoding]:
        """Without full stops, which some sources of training data have and others lack."""
        return self.transformer.tokenizer.encode_batch(
            [(cause.rstrip(". "), effect.rstrip(". ")) for cause, effect in pairs]
        )

    def forward(self, pairs: Sequence[Clauses]) -> Tensor:
        """(pairs,), logits"""
        encodings = self.encode(pairs)
        scores = torch.zeros(len(pairs), device=self.transformer.device)
        for rows in like_lengths(encodings):
            vectors = self.transformer.pooled([encodings[row] for row in rows], self.adapter)
            scores[rows] = self.head(vectors)[:, 0].float()
        return scores
