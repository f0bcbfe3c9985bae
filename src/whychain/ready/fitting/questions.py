"""The chooser's questions, from e-CARE, ATOMIC and the written texts, and its training."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Literal

import torch
from torch import Tensor

from whychain.corpora.knowledge.atomic import X, read_inferences
from whychain.corpora.sources import Source
from whychain.corpora.tasks.public_questions import read_all_questions
from whychain.graphs.terms import event_key
from whychain.ready.chooser import Chooser, Clauses
from whychain.ready.fitting.loop import fit
from whychain.ready.fitting.marked import Marked
from whychain.records import Link

Question = list[Clauses]  # the right alternative first
Part = Literal["train", "validation", "test"]

LEARNING_RATE = 0.0005  # at the linker's, all scores become equal
REVERSED = 0.3  # the share of e-CARE's questions whose right pair is also offered the wrong way round
SUBJECTS = ("someone", "he", "she", "the man", "the woman", "the boy", "the girl", "John", "Mary")


def part_of(text: str) -> Part:
    """A tenth each is held out for validation and for test. Like wordings of one event fall in one part."""
    parts: dict[int, Part] = {0: "validation", 1: "test"}
    return parts.get(zlib.crc32(event_key(text).encode()) % 10, "train")


def labelled_questions(source: Source, part: Part | None) -> Iterator[Question]:
    """Of a training file only the validation part is held out, since the data set has a test file. None is all."""
    for item in read_all_questions([source]):
        examples = sorted(item.examples, key=lambda example: item.labels[example.id] != (Link.FORWARD,))
        if part in (None, "test") or (part_of(examples[0].text) == "validation") == (part == "validation"):
            yield [(example.mention(0), example.mention(1)) for example in examples]


def reverse_questions(sources: Iterable[Source], part: Part, dice: random.Random) -> Iterator[Question]:
    """For each ATOMIC head, a need against an effect: asked once for the effect, and once for the cause.

    Both are worded alike, with "someone" as their subject.
    """
    tails: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for source in sources:
        for head, relation, tail in read_inferences(source):
            if relation in ("xNeed", "xEffect") and tail.startswith(f"{X} ") and not tail.startswith(f"{X} else"):
                tails[head][relation].add(tail)
    for head, found in sorted(tails.items()):
        needs, effects = sorted(found["xNeed"] - found["xEffect"]), sorted(found["xEffect"] - found["xNeed"])
        if needs and effects and part_of(head) == part:
            yield [(head, dice.choice(effects)), (head, dice.choice(needs))]
            yield [(dice.choice(needs), head), (dice.choice(effects), head)]


def unrelated_pair(question: Question, others: Sequence[Question], dice: random.Random) -> Clauses:
    """Its premise, with the answer to another question."""
    (cause, effect), (other_cause, other_effect) = question[0], dice.choice(others)[0]
    return (cause, other_effect) if cause == question[1][0] else (other_cause, effect)


def fit_chooser(
    chooser: Chooser, ecare: list[Question], atomic: list[Question], written: list[Marked], dice: random.Random
) -> None:
    questions = [question + [question[0][::-1]] * (dice.random() < REVERSED) for question in ecare]
    for question in atomic:
        unrelated = unrelated_pair(question, atomic, dice)
        subject = dice.choice(SUBJECTS)
        questions.append([(_about(subject, one), _about(subject, other)) for one, other in [*question, unrelated]])
    for marked in written:
        for (cause_start, cause_end), (effect_start, effect_end) in marked.relations:
            pair = marked.text[cause_start:cause_end], marked.text[effect_start:effect_end]
            questions.append([pair, pair[::-1]])
    fit(chooser, [questions], partial(_loss, chooser), lambda question: len("".join(question[0])), LEARNING_RATE, dice)


def _about(subject: str, event: str) -> str:
    return event if event.startswith(f"{X} else") else event.replace(X, subject, 1)


def _loss(chooser: Chooser, batch: Sequence[Question]) -> Tensor:
    scores = chooser([pair for question in batch for pair in question]).split([len(question) for question in batch])
    return -torch.stack([own.log_softmax(0)[0] for own in scores]).mean()
