"""What was trained before the task, on disk, and the way a task's model starts from it."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import torch
from safetensors.torch import load_model, save_file, save_model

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
        # `sentences` shares the encoder's weights, and save_model would list their second names in a random order.
        own = {name: weight for name, weight in learner.state_dict().items() if not name.startswith("sentences.")}
        save_file(own, draft / WEIGHTS)
        write_rows(draft / "lessons.parquet", [lesson._asdict() for lesson in lessons], LESSONS)


def write_first(folder: Path, bert: PairModel, settings: ModelSettings, counts: dict[str, int]) -> None:
    with write_artifact(folder, FIRST_KIND, {**counts, "settings": settings.model_dump()}) as draft:
        save_model(bert, str(draft / WEIGHTS))


def start_from(model: PairModel, folder: Path) -> None:
    """Give the model the pre-trained encoder, and each head that it has in the same form."""
    open_artifact(folder, KIND)
    learner = Learner(model.encoder)
    load_model(learner, folder / WEIGHTS)
    _hand_on(model, learner.head if model.directions == 1 else None, rules=learner.rules)


def start_after(model: PairModel, folder: Path) -> None:
    """Give the model the encoder of the `bert` that was trained first, and each of its heads that it has too."""
    bert = Bert(model.encoder, BertSettings(**open_artifact(folder, FIRST_KIND)["settings"]))
    load_model(bert, folder / WEIGHTS)
    _hand_on(model, bert.classify, interactions=bert.interactions)


@torch.no_grad()
def _hand_on(
    model: PairModel, head: PairHead | None, *, rules: Cmnln | None = None, interactions: Interactions | None = None
) -> None:
    for part in model.modules():
        if head and isinstance(part, PairHead):
            part.weight[:, : head.weight.shape[1]] = head.weight
            part.bias[:] = head.bias
        elif rules and isinstance(part, Cmnln) and part.scale == rules.scale:
            part.load_state_dict(rules.state_dict())
        elif interactions and isinstance(part, Interactions):
            part.load_state_dict(interactions.state_dict())
