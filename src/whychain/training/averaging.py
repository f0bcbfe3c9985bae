"""One model whose weights are the mean of several runs'."""

from collections.abc import Sequence
from dataclasses import replace

from torch.optim.swa_utils import AveragedModel

from whychain.models.interface import PairModel
from whychain.records import Example
from whychain.training.data import TaskData
from whychain.training.loop import Epoch, fit, new_model
from whychain.training.settings import Recipe

SEED_STEP = 1000  # so that neighbouring seeds share no run


def fit_averaged(
    recipe: Recipe, data: TaskData, examples: Sequence[Example], watch: Sequence[Example], name: str
) -> tuple[PairModel, list[Epoch]]:
    """The runs start from the same weights, and differ in their batches and dropout. The curve is the first's."""
    model = new_model(recipe)
    curve = fit(model, recipe, data, examples, watch, name)
    if recipe.training.averaged_runs > 1:
        mean = AveragedModel(model)
        mean.update_parameters(model)
        for run in range(1, recipe.training.averaged_runs):
            model = new_model(recipe)
            fit(
                model,
                replace(recipe, seed=recipe.seed + SEED_STEP * run),
                data,
                examples,
                name=f"{name}, run {run + 1}",
            )
            mean.update_parameters(model)
        model.load_state_dict(mean.module.state_dict())
    return model, curve
