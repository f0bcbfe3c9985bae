"""What a linear layer on two events cannot see: how they go together, what stands between them, and how far apart."""

import torch
from torch import Tensor, nn

from whychain.models.encoder import Context
from whychain.neural.packing import pool

WIDTH = 256
DISTANCES = 16  # two for each doubling of the tokens between the events


class Interactions(nn.Module):
    """A context that has its stretches -> (pairs, directions), to be added to the linear layer's scores."""

    def __init__(self, width: int, directions: int, dropout: float) -> None:
        super().__init__()
        self.first, self.second, self.word = (
            nn.Sequential(nn.Dropout(dropout), nn.Linear(width, WIDTH)) for _ in range(3)
        )
        self.distance = nn.Embedding(DISTANCES, WIDTH)
        self.score = nn.Sequential(
            nn.Linear(5 * WIDTH, WIDTH), nn.GELU(), nn.Dropout(dropout), nn.Linear(WIDTH, directions, bias=False)
        )

    def forward(self, context: Context) -> Tensor:
        first, second = self.first(context.events)[context.first], self.second(context.events)[context.second]
        between = pool(self.word(context.tokens), context.between, "max")
        tokens = torch.tensor([len(stretch) for stretch in context.between], device=first.device)
        distance = self.distance((2 * (tokens + 1).log2()).long().clamp(max=DISTANCES - 1))
        scores: Tensor = self.score(torch.cat([first, second, first * second, between, distance], -1))
        return scores
