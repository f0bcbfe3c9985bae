"""COMET's settings."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, field_validator

from whychain.config import Settings


class CometSettings(Settings):
    base: str = Field(min_length=1)
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    max_epochs: PositiveInt
    seed: NonNegativeInt


class CheckpointSettings(Settings):
    """A COMET that was trained elsewhere."""

    name: str | None = Field(min_length=1)
    prompt: str

    @field_validator("prompt")
    @classmethod
    def has_its_parts(cls, template: str) -> str:
        if "{head}" not in template or not ("{relation}" in template or "{words}" in template):
            raise ValueError("expected {head} in it, and {relation} or {words}")
        return template


class GenerationSettings(Settings):
    relations: tuple[str, ...] = Field(max_length=10)
    max_tokens: PositiveInt
