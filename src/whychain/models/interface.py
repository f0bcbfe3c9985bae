"""What every model takes and gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from whychain.explanations import Explanation
from whychain.models.encoder import Encoder
from whychain.records import Evidence, Example, Link


@dataclass(frozen=True)
class FrozenVectors:
    """The pretrained encoder's vector for each concept or evidence event. Training does not change them."""

    rows: Mapping[str, int]
    table: Tensor  # (texts, width)

    def __getitem__(self, texts: Sequence[str]) -> Tensor:
        """(texts, width)"""
        return self.table[torch.tensor([self.rows[text] for text in texts], dtype=torch.long)]


@dataclass(frozen=True)
class Batch:
    examples: Sequence[Example]
    evidence: Sequence[Evidence]  # one per pair, in the order of the examples and their pairs
    vectors: FrozenVectors
    labels: Sequence[Link] = ()  # one per pair, in training alone, and for the auxiliary loss alone

    def mentions(self) -> list[tuple[str, str]]:
        """The words of each pair's two events."""
        return [(example.mention(a), example.mention(b)) for example in self.examples for a, b in example.pairs]


class Output(NamedTuple):
    scores: Tensor  # (pairs, directions): the forward logit and, for eci, the backward one
    loss: Tensor  # (), auxiliary and already weighted
    explanations: list[Explanation]  # one per pair; empty unless asked for


class PairModel(nn.Module):
    """A subclass defines `forward(batch, explain=False) -> Output`, which must cope with empty evidence."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.directions = 1 if encoder.task == "choice" else 2

    def frozen_texts(self, evidence: Evidence) -> Iterable[str]:
        """The texts whose vectors `forward` will look up for a pair with this evidence."""
        return ()
