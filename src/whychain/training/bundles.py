"""A trained model on disk: safetensors, with its configuration and tokenizer."""

from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_model, save_model
from transformers import AutoConfig, AutoModel, AutoTokenizer

from whychain.errors import WhychainError
from whychain.evidence.settings import RetrievalSettings
from whychain.models.build import build_model
from whychain.models.encoder import Encoder
from whychain.models.interface import PairModel
from whychain.models.settings import MODEL_SETTINGS
from whychain.storage import open_artifact, write_artifact
from whychain.training.settings import SCHEDULES, Recipe
from whychain.training.tasks import Task, task_of

KIND = "model bundle"
WEIGHTS = "model.safetensors"


class Bundle(NamedTuple):
    model: PairModel
    task: Task
    encoder: str  # the pretrained encoder, from which frozen vectors come


def write_bundle(folder: Path, model: PairModel, recipe: Recipe, retrieval: RetrievalSettings) -> None:
    details = {
        "task": recipe.task,
        "model": next(name for name, kind in MODEL_SETTINGS.items() if type(recipe.model) is kind),
        "settings": recipe.model.model_dump(),
        "encoder": recipe.encoder.name,
        "connective": recipe.encoder.connective,
        "schedule": recipe.schedule.model_dump(),
        "retrieval": retrieval.model_dump(),
    }
    with write_artifact(folder, KIND, details) as draft:
        save_model(model, str(draft / WEIGHTS))
        model.encoder.transformer.config.save_pretrained(draft)
        model.encoder.tokenizer.save_pretrained(draft)


def write_empty_bundle(folder: Path) -> None:
    """DVC needs the output even when there is no final fit."""
    with write_artifact(folder, KIND):
        pass


def read_retrieval(folder: Path) -> RetrievalSettings:
    """How the evidence that it was trained on was retrieved."""
    return RetrievalSettings(**open_artifact(folder, KIND)["retrieval"])


def read_bundle(folder: Path) -> Bundle:
    details = open_artifact(folder, KIND)
    if not details:
        raise WhychainError(
            f'{folder} holds no model: its task was "none", its model counts words, or final_fit was false.'
        )
    transformer = AutoModel.from_config(AutoConfig.from_pretrained(folder))
    encoder = Encoder(
        transformer, AutoTokenizer.from_pretrained(folder), details["task"], connective=details["connective"]
    )
    model = build_model(MODEL_SETTINGS[details["model"]](**details["settings"]), encoder)
    load_model(model, folder / WEIGHTS)
    return Bundle(model.eval(), task_of(SCHEDULES[details["task"]](**details["schedule"])), details["encoder"])
