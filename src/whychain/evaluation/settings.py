"""The settings of evaluation."""

from pydantic import Field, NonNegativeInt

from whychain.config import Settings


class EvaluationSettings(Settings):
    threshold: float = Field(gt=0, lt=1)  # the least probability of a link, in eci
    resamples: int = Field(ge=100)
    seed: NonNegativeInt
