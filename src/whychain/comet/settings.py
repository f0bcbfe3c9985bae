"""COMET's settings."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from whychain.config import Settings


class CometSettings(Settings):
    base: str = Field(min_length=1)
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    max_epochs: PositiveInt
    seed: NonNegativeInt


class GenerationSettings(Settings):
    relations: tuple[str, ...] = Field(max_length=10)
    max_tokens: PositiveInt
