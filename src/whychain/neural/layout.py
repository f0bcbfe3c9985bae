"""The places of a batch's tokens, packed into one row and padded into many."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class Layout(NamedTuple):
    """How packed tokens map to a padded batch and back."""

    real: Tensor  # (sequences, longest), bool
    to_padded: Tensor  # (sequences * longest,), the token in each slot; token 0 in the padding
    to_packed: Tensor  # (tokens,), the slot of each token

    @classmethod
    def of(cls, lengths: Sequence[int], device: torch.device) -> "Layout":
        real = torch.arange(max(lengths), device=device) < torch.tensor(lengths, device=device)[:, None]
        slots = real.flatten()
        return cls(real, (slots.cumsum(0) - 1) * slots, slots.nonzero().flatten())

    @property
    def even(self) -> bool:
        return len(self.to_padded) == len(self.to_packed)

    def pad(self, tokens: Tensor) -> Tensor:
        """(tokens, ...) -> (sequences, longest, ...)"""
        return (tokens if self.even else tokens.index_select(0, self.to_padded)).unflatten(0, self.real.shape)

    def pack(self, padded: Tensor) -> Tensor:
        """(sequences, longest, ...) -> (tokens, ...)"""
        slots = padded.flatten(0, 1)
        return slots if self.even else slots.index_select(0, self.to_packed)
