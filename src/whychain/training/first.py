"""Training on another data set of the task first, once for all models, folds and seeds."""

from collections.abc import Sequence
from pathlib import Path

import torch

from whychain.errors import WhychainError
from whychain.models.interface import FrozenVectors
from whychain.pretraining.copies import near_copies
from whychain.pretraining.store import write_first
from whychain.records import Dataset, Evidence, Example
from whychain.training.data import TaskData
from whychain.training.loop import fit, new_model
from whychain.training.settings import Recipe
from whychain.training.tasks import task_of


def train_first(recipe: Recipe, other: Dataset, own: Sequence[Example], folder: Path) -> dict[str, int]:
    """Train on what `other` trains on, less near copies of the task's `own` examples. The recipe is `bert`'s."""
    trained = {document for fold in other.folds["test"] for document in fold.train}
    items = task_of(recipe.schedule).items([example for example in other.examples if example.document in trained])
    copied = iter(near_copies([one.text for item in items for one in item], [one.text for one in own]).tolist())
    kept = [item for item in items if sum(next(copied) for _ in item) == 0]
    if not kept:
        raise WhychainError(
            f'Every item of "first.{recipe.task}" is a near copy of one of the task\'s own. Choose another data set.'
        )
    examples = [example for item in kept for example in item]
    evidence = {example.id: [Evidence()] * len(example.pairs) for example in examples}
    model = new_model(recipe)
    data = TaskData(examples, evidence, FrozenVectors({}, torch.empty(0)), other.labels)
    fit(model, recipe, data, examples, name=f"{recipe.task} first")
    counts = {"items": len(kept), "near_copies": len(items) - len(kept)}
    write_first(folder, model, recipe.model, counts)
    return counts
