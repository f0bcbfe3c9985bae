"""Which items each epoch trains on, and in what order."""

import math
from collections.abc import Sequence

import numpy as np

from whychain.chunks.batching import batched
from whychain.records import Link
from whychain.training.data import TaskData
from whychain.training.settings import EciSchedule, Schedule
from whychain.training.tasks import Item


def plan_epochs(items: Sequence[Item], data: TaskData, schedule: Schedule, seed: int) -> list[list[list[Item]]]:
    """Each epoch's batches. An epoch has every item with a link, and the set share of the others."""
    unlinked = [number for number, item in enumerate(items) if set(data.labels_of([item])) == {Link.NONE}]
    share = schedule.unlinked_share if isinstance(schedule, EciSchedule) else 1
    random, epochs = np.random.default_rng(seed), []
    for _ in range(schedule.epochs):
        resting = set(random.permutation(unlinked)[math.ceil(share * len(unlinked)) :].tolist())
        order = (items[number] for number in random.permutation(len(items)).tolist() if number not in resting)
        epochs.append(list(batched(order, schedule.batch_size)))
    return epochs
