"""What was trained before the task, on disk, and the way a task's model starts from it."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import torch
from safetensors.torch import load_model, save_model

from whychain.models.bert import Bert
from whychain.models.cmnln import Cmnln
from whychain.models.interactions import Interactions
from whychain.models.interface import PairModel
from whychain.models.pair_head import PairHead
from whychain.models.settings import BertSettings, ModelSettings
from whychain.pretraining.learner import Learner
from whychain.pretraining.lessons import Lesson
from whychain.pretraining.settings import FIRST_KIND, KIND
from whychain.storage import open_artifact, write_artifact, write_rows

WEIGHTS = "model.safetensors"
LESSONS = pa.schema([(name, pa.string()) for name in Lesson._fields])


def write_pretrained(folder: Path, learner: Learner, lessons: Sequence[Lesson], details: dict[str, float]) -> None:
    with write_artifact(folder, KIND, details) as draft:
        save_model(learner, str(draft / WEIGHTS))
        write_rows(draft / "lessons.parquet", [lesson._asdict() for lesson in lessons], LESSONS)


def write_first(folder: Path, bert: PairModel, settings: ModelSettings, counts: dict[str, int]) -> None:
    with write_artifact(folder, FIRST_KIND, {**counts, "settings": settings.model_dump()}) as draft:
        save_model(bert, str(draft / WEIGHTS))


def start_from(model: PairModel, folder: Path) -> None:
    """Give the model the pre-trained encoder, and each head that it has in the same form."""
    open_artifact(folder, KIND)
    learner = Learner(model.encoder)
    load_model(learner, folder / WEIGHTS)
    for part in model.modules():
        if isinstance(part, Cmnln) and part.scale == learner.rules.scale:
            part.load_state_dict(learner.rules.state_dict())
    if model.directions == 1:
        _hand_on(learner.head, model)


def start_after(model: PairModel, folder: Path) -> None:
    """Give the model the encoder of the `bert` that was trained first, and each of its heads that it has too."""
    bert = Bert(model.encoder, BertSettings(**open_artifact(folder, FIRST_KIND)["settings"]))
    load_model(bert, folder / WEIGHTS)
    _hand_on(bert.classify, model)
    for part in model.modules():
        if isinstance(part, Interactions) and bert.interactions:
            part.load_state_dict(bert.interactions.state_dict())


@torch.no_grad()
def _hand_on(learnt: PairHead, model: PairModel) -> None:
    for part in model.modules():
        if isinstance(part, PairHead):
            part.weight[:, : learnt.weight.shape[1]] = learnt.weight
            part.bias[:] = learnt.bias
