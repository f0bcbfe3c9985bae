"""The linear layer that scores a pair from its encoding, and from any features after that."""

from torch import Tensor, nn


class PairHead(nn.Sequential):
    """(pairs, features) -> (pairs, directions). The features start with `Context.features()`."""

    def __init__(self, features: int, directions: int, dropout: float) -> None:
        super().__init__(nn.Dropout(dropout), nn.Linear(features, directions))

    @property
    def weight(self) -> Tensor:
        return self.get_parameter("1.weight")

    @property
    def bias(self) -> Tensor:
        return self.get_parameter("1.bias")
