"""Train one model."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from whychain.errors import WhychainError
from whychain.models.build import build_model
from whychain.models.encoder import load_encoder
from whychain.models.interface import PairModel
from whychain.neural.optimiser import adamw, make_repeatable, take_step
from whychain.pretraining.store import start_after, start_from
from whychain.progress import track
from whychain.records import Example
from whychain.training.data import TaskData
from whychain.training.epochs import plan_epochs
from whychain.training.predict import validate
from whychain.training.settings import Recipe
from whychain.training.tasks import task_of


class Epoch(NamedTuple):
    epoch: int
    train_loss: float
    validation_loss: float | None = None
    validation_score: float | None = None


def new_model(recipe: Recipe) -> PairModel:
    make_repeatable(recipe.seed)
    model = build_model(recipe.model, load_encoder(recipe.encoder, recipe.task, recipe.training.precision))
    if recipe.pretrained:
        start_from(model, recipe.pretrained)
    if recipe.first:
        start_after(model, recipe.first)
    return model


def new_accelerator() -> Accelerator:
    """CUDA if there is any, else the CPU. Apple's GPUs lack the float64 that tree marginals need."""
    parallel = DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)
    return Accelerator(cpu=not torch.cuda.is_available(), kwargs_handlers=[parallel])


def fit(
    model: PairModel,
    recipe: Recipe,
    data: TaskData,
    examples: Sequence[Example],
    watch: Sequence[Example] = (),
    name: str = "Training",
) -> list[Epoch]:
    """Train in place for the set epochs, and return the learning curve. `watch` is measured and decides nothing.

    With several processes, each takes a share of every batch, so the batch size means the same.
    """
    accelerator, task, schedule = new_accelerator(), task_of(recipe.schedule), recipe.schedule
    parallel = accelerator.prepare(model)
    rank, processes = accelerator.process_index, accelerator.num_processes
    head = [weight for path, weight in model.named_parameters() if not path.startswith("encoder.")]
    optimiser = adamw(
        (model.encoder.parameters(), recipe.encoder.learning_rate), (head, recipe.model.head_learning_rate)
    )
    epochs = plan_epochs(task.items(examples), data, schedule, recipe.seed)
    per_epoch = len(epochs[0])
    # One divisor for all batches, so that a pair counts the same in a batch with few pairs as in one with many.
    divisor = fmean(sum(map(task.weight, data.labels_of(batch))) for batches in epochs for batch in batches)
    make_repeatable(int(np.random.default_rng([recipe.seed, rank]).integers(2**32)))

    curve: list[Epoch] = []
    for epoch, batches in enumerate(epochs):
        total = torch.zeros((), device=accelerator.device)
        parallel.train()
        title = f"{name}, epoch {epoch + 1}/{schedule.epochs}"
        for step, batch in enumerate(track(batches, title, unit="step") if rank == 0 else batches):
            share = batch[rank::processes] or batch[:1]  # a process with no share must still take part, at no weight
            labels = data.labels_of(share)
            output = parallel(replace(data.batch(share), labels=labels))
            weights = output.scores.new_tensor([task.weight(label) for label in labels])
            loss = (task.losses(output.scores, share, labels) * weights).sum() / divisor * (rank < len(batch))
            accelerator.backward(loss * processes + output.loss)
            take_step(optimiser, epoch * per_epoch + step, schedule.epochs * per_epoch)
            total += loss.detach()
        train_loss = accelerator.reduce(total).item() / per_epoch
        if not math.isfinite(train_loss):
            raise WhychainError(f"{title}: the loss is {train_loss}. Lower the learning rates in params.yaml.")
        curve.append(Epoch(epoch + 1, train_loss, *(validate(model, task, data, watch) if watch and rank == 0 else ())))
    accelerator.free_memory()
    return curve
