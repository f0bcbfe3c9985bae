"""The network that scores a cause with an effect."""

from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Encoding
from torch import Tensor, nn

from whychain.ready.transformer import Adapter, Transformer, inference, like_lengths

Clauses = tuple[str, str]  # the cause and the effect


class Chooser(nn.Module):
    def __init__(self, transformer: Transformer, rank: int) -> None:
        super().__init__()
        self.transformer, self.adapter = transformer, Adapter(transformer, rank)
        self.head = nn.Sequential(nn.Linear(3 * transformer.width, 128), nn.GELU(), nn.Linear(128, 1))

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
            scores[rows] = self._score([encodings[row] for row in rows])
        return scores

    @inference()
    def features(self, pairs: Sequence[Clauses]) -> list[dict[str, float]]:
        """The score, and the clauses' cosine in the bare encoder, which tells a related event from an unrelated one."""
        causes, effects = (self.transformer.embed([pair[side] for pair in pairs]) for side in (0, 1))
        cosines = np.einsum("ij,ij->i", causes, effects) / np.prod(np.linalg.norm([causes, effects], axis=2), axis=0)
        return [{"network": a, "cosine": b} for a, b in zip(self(pairs).tolist(), cosines.tolist(), strict=True)]

    def _score(self, encodings: Sequence[Encoding]) -> Tensor:
        """From each clause's mean vector in the other's context, and their product."""
        tokens = self.transformer(encodings, self.adapter)
        segments = nn.utils.rnn.pad_sequence([torch.tensor(one.type_ids) for one in encodings], True, -1)
        owns = (torch.arange(2)[:, None] == segments[:, None]).to(tokens)
        cause, effect = (owns @ tokens / owns.sum(2, keepdim=True)).unbind(1)
        return self.head(torch.cat([cause, effect, cause * effect], 1))[:, 0].float()
