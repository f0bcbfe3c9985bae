"""The two tasks: how each turns pair scores into probabilities and a loss.

An item is the examples that must share a batch: a question's alternatives, or one sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor
from torch.nn.functional import pad

from whychain.records import Example, Link
from whychain.training.settings import EciSchedule, Schedule

Item = Sequence[Example]


class Choice:
    """A softmax over each question's alternatives."""

    def items(self, examples: Sequence[Example]) -> list[Item]:
        return [list(question) for _, question in groupby(examples, lambda example: example.document)]

    def log_probabilities(self, scores: Tensor, items: Sequence[Item]) -> Tensor:
        """(pairs, 1) -> (pairs, 2), forward and backward."""
        forward = torch.cat([question.log_softmax(0) for question in scores.split([len(item) for item in items])])
        return pad(forward, (0, 1), value=-torch.inf)

    def losses(self, scores: Tensor, items: Sequence[Item], labels: Sequence[Link]) -> Tensor:
        """(pairs,), to be multiplied by each label's `weight`."""
        return -self.log_probabilities(scores, items)[:, 0]

    def weight(self, label: Link) -> float:
        return float(label != Link.NONE)


@dataclass(frozen=True)
class Eci:
    """A softmax over no link, forward and backward. A link with no direction may be either."""

    negative_weight: float

    def items(self, examples: Sequence[Example]) -> list[Item]:
        return [[example] for example in examples]

    def log_probabilities(self, scores: Tensor, items: Sequence[Item]) -> Tensor:
        """(pairs, 2) -> (pairs, 2), forward and backward."""
        return pad(scores, (1, 0)).log_softmax(1)[:, 1:]

    def losses(self, scores: Tensor, items: Sequence[Item], labels: Sequence[Link]) -> Tensor:
        """LSIN's Eq. 14: (pairs,), to be multiplied by each label's `weight`."""
        outcomes = pad(scores, (1, 0)).log_softmax(1)
        agree = torch.tensor([_OUTCOMES[label] for label in labels], dtype=torch.bool, device=scores.device)
        return -outcomes.masked_fill(~agree, -torch.inf).logsumexp(1)

    def weight(self, label: Link) -> float:
        return self.negative_weight if label == Link.NONE else 1.0


_OUTCOMES = {Link.NONE: (1, 0, 0), Link.FORWARD: (0, 1, 0), Link.BACKWARD: (0, 0, 1), Link.CAUSAL: (0, 1, 1)}

Task = Choice | Eci


def task_of(schedule: Schedule) -> Task:
    return Eci(schedule.negative_weight) if isinstance(schedule, EciSchedule) else Choice()
