"""Score examples with a trained model."""

from collections.abc import Iterator, Sequence

import pandas as pd
import torch

from whychain import metrics
from whychain.chunks.batching import batched
from whychain.explanations import Prediction
from whychain.models.interface import Output, PairModel
from whychain.records import Example
from whychain.training.data import TaskData
from whychain.training.tasks import Item, Task

ITEMS_PER_BATCH = 32


@torch.inference_mode()
def _outputs(
    model: PairModel, task: Task, data: TaskData, examples: Sequence[Example], explain: bool
) -> Iterator[tuple[list[Item], Output]]:
    """Items of like length go together, which spares attention most of its padding."""
    model.eval()
    for items in batched(sorted(task.items(examples), key=lambda item: len(item[0].text)), ITEMS_PER_BATCH):
        yield items, model(data.batch(items), explain)


def predict(model: PairModel, task: Task, data: TaskData, examples: Sequence[Example]) -> list[Prediction]:
    """One prediction per pair, in the order of the examples. No label is read."""
    found = {}
    for items, output in _outputs(model, task, data, examples, explain=True):
        keys = [(example.id, pair) for item in items for example in item for pair in range(len(example.pairs))]
        probabilities = task.log_probabilities(output.scores.double(), items).exp().tolist()
        for key, (forward, backward), explanation in zip(keys, probabilities, output.explanations, strict=True):
            found[key] = Prediction(*key, forward, backward, explanation)
    return [found[example.id, pair] for example in examples for pair in range(len(example.pairs))]


def validate(model: PairModel, task: Task, data: TaskData, examples: Sequence[Example]) -> tuple[float, float]:
    """The mean loss and the task's headline score, at a threshold of 0.5."""
    frames = []
    for items, output in _outputs(model, task, data, examples, explain=False):
        labels = data.labels_of(items)
        frame = pd.DataFrame(
            task.log_probabilities(output.scores, items).exp().tolist(), columns=["forward", "backward"]
        )
        frame["document"] = [example.document for item in items for example in item for _ in example.pairs]
        frame["label"] = labels
        frame["loss"] = task.losses(output.scores, items, labels).tolist()
        frames.append(frame)
    pairs, name = pd.concat(frames, ignore_index=True), model.encoder.task
    weights = pairs["label"].map(task.weight)
    score = metrics.pooled(metrics.count(metrics.decide(pairs, name, 0.5)), name)[metrics.HEADLINE[name]]
    return float((pairs["loss"] * weights).sum() / weights.sum()), score
