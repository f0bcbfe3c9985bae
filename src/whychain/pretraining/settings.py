"""The settings of pre-training."""

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from whychain.config import Settings

KIND = "pre-trained model"
FIRST_KIND = "model trained first"


class PretrainingSettings(Settings):
    tokens: PositiveInt  # the most that the encoder reads; no edge is read twice
    batch_size: PositiveInt  # edges
    head_learning_rate: PositiveFloat
    seed: NonNegativeInt
