"""The training loop of both networks."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from whychain.chunks.batching import batched
from whychain.neural.hardware import best_device, has_bf16
from whychain.neural.optimiser import adamw, take_step
from whychain.progress import track

T = TypeVar("T")

BATCH_SIZE = 24
BATCHES_SORTED = 20  # together, by length


def fit(
    network: nn.Module,
    epochs: Sequence[Sequence[T]],
    loss: Callable[[Sequence[T]], Tensor],
    length: Callable[[T], int],
    learning_rate: float,
    dice: random.Random,
) -> None:
    batches = []
    for items in epochs:
        pools = batched(dice.sample(items, len(items)), BATCH_SIZE * BATCHES_SORTED)
        own = [batch for pool in pools for batch in batched(sorted(pool, key=length), BATCH_SIZE)]
        batches += dice.sample(own, len(own))
    optimiser = adamw((network.parameters(), learning_rate))
    network.train()
    for step, batch in enumerate(track(batches, f"Training the {type(network).__name__.lower()}", unit="batch")):
        # The fused attention is slow to differentiate on a CPU in bfloat16.
        with torch.autocast(best_device().type, torch.bfloat16, enabled=has_bf16()), sdpa_kernel(SDPBackend.MATH):
            value = loss(batch)
        value.backward()
        take_step(optimiser, step, len(batches))
    network.eval()
