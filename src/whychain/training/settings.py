"""All that decides how a model is trained."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from whychain.config import Language, Settings
from whychain.models.settings import EncoderSettings, ModelSettings
from whychain.records import TaskName


class Schedule(Settings):
    """A data set's row of params.yaml."""

    epochs: PositiveInt
    batch_size: PositiveInt  # questions or sentences
    language: Language = "en"


class EciSchedule(Schedule):
    negative_weight: float = Field(gt=0, le=1)  # of a pair with no link, in the loss
    unlinked_share: float = Field(gt=0, le=1)  # of the sentences with no link, drawn anew for each epoch


SCHEDULES: dict[TaskName, type[Schedule]] = {"choice": Schedule, "eci": EciSchedule}


class TrainingSettings(Settings):
    precision: Literal["auto", "float32", "bf16"]
    processes: PositiveInt
    wrong_evidence: bool  # a control: train and score with other pairs' evidence


@dataclass(frozen=True, kw_only=True)
class Recipe:
    task: TaskName
    model: ModelSettings
    encoder: EncoderSettings
    schedule: Schedule
    training: TrainingSettings
    seed: int
    pretrained: Path | None = None  # what the `pretrain` stage made
    first: Path | None = None  # what `train_first` made
