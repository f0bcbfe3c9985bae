"""The network that pre-training trains, and its training."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from whychain.chunks.batching import batched
from whychain.errors import WhychainError
from whychain.models.cmnln import Cmnln
from whychain.models.encoder import Encoder
from whychain.models.pair_head import PairHead
from whychain.neural.checkpoints import resumable_steps
from whychain.neural.optimiser import adamw, take_step
from whychain.pretraining.lessons import Lesson
from whychain.pretraining.settings import PretrainingSettings

DROPOUT = 0.1


class Learner(nn.Module):
    """The encoder under both kinds of head that a task's model may have: `bert`'s linear one, and ExCAR's rules."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.sentences = Encoder(encoder.transformer, encoder.tokenizer, "eci", bf16=encoder.bf16)
        self.head = PairHead(3 * encoder.width, 1, DROPOUT)
        self.rules = Cmnln(encoder.width, stabilise=True)

    def length(self, lesson: Lesson) -> int | None:
        """The tokens that it takes, or None if an event has none or does not fit the window."""
        parts = (self.encoder, lesson.alternatives()), (self.sentences, lesson.in_sentence())
        try:
            return sum(len(read.tokens) for reader, own in parts for one in own for read in reader.readings(one))
        except WhychainError:
            return None

    def forward(self, lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
        """The loss, and whether each true rule is stronger than its reversal and than its wrong one (lessons, 2)."""
        context = self.encoder.in_context([one for lesson in lessons for one in lesson.alternatives()])
        cause, effect = context.of_pairs(context.events).chunk(2, -1)
        strengths = self.rules.rule_logit(cause, cause, effect).view(-1, 3)
        choices = torch.cat([self.head(context.features()).view(-1, 3), strengths])
        loss = _true_first(strengths) - 2 * choices.log_softmax(1)[:, 0].mean()
        if stated := [one for lesson in lessons for one in lesson.in_sentence()]:
            context = self.sentences.in_context(stated)
            ends = context.of_pairs(context.events).chunk(2, -1)
            both_ways = torch.stack([self.rules.rule_logit(one, one, other) for one, other in (ends, ends[::-1])], 1)
            loss = loss + _true_first(both_ways) * len(stated) / len(lessons)
        return loss, strengths[:, :1] > strengths[:, 1:]


def _true_first(logits: Tensor) -> Tensor:
    """Cross entropy against a strength of 1 in the first column, and of 0 in the others."""
    ideal = torch.zeros_like(logits)
    ideal[:, 0] = 1
    return binary_cross_entropy_with_logits(logits, ideal)


def pretrain(
    learner: Learner, lessons: Sequence[Lesson], learning_rate: float, settings: PretrainingSettings, scratch: Path
) -> dict[str, float]:
    """One pass, resumable from `scratch`. Returns the accuracy in its last tenth, on lessons not yet trained on."""
    heads = [*learner.head.parameters(), *learner.rules.parameters()]
    optimiser = adamw((learner.encoder.parameters(), learning_rate), (heads, settings.head_learning_rate))
    batches = list(batched(lessons, settings.batch_size))
    right: list[list[bool]] = []
    learner.train()
    for step in resumable_steps("Pre-training", len(batches), learner, optimiser, scratch, right):
        loss, wins = learner(batches[step])
        if not loss.isfinite():
            raise WhychainError(f"Pre-training: the loss is {loss.item()}. Lower the learning rates in params.yaml.")
        loss.backward()
        take_step(optimiser, step, len(batches))
        right += wins.tolist()
    against_reversed, against_wrong = map(fmean, zip(*right[len(right) * 9 // 10 :], strict=True))
    return {"against_reversed": round(against_reversed, 4), "against_wrong_effect": round(against_wrong, 4)}
