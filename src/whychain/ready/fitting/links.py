"""Train the linker."""

import random
from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from whychain.ready.fitting.link_data import Variations, joined
from whychain.ready.fitting.loop import fit
from whychain.ready.fitting.marked import Marked
from whychain.ready.linker import BEGIN, INSIDE, OUTSIDE, Linker, Words, events_of, pairs_of
from whychain.records import Span

EPOCHS = 4
LEARNING_RATE = 0.002
NEWS_PER_EPOCH = 1500
WIKIPEDIA_PER_EPOCH = 400
JOINED_PER_EPOCH = 500
UNKNOWN = -100  # cross_entropy leaves it out


def fit_linker(
    linker: Linker, written: list[Marked], news: list[Marked], wikipedia: list[Marked], dice: random.Random
) -> None:
    """An epoch has each written text as it is and varied, some joined in twos, and a sample of the public ones."""
    vary = Variations(written + wikipedia)
    single = [marked for marked in written if marked.events and marked.text.count(".") == 1 and "?" not in marked.text]
    epochs = [
        written
        + [vary(marked, dice) for marked in written]
        + [joined(dice.choice(single), vary(dice.choice(single), dice), dice) for _ in range(JOINED_PER_EPOCH)]
        + dice.sample(news, min(len(news), NEWS_PER_EPOCH))
        + dice.sample(wikipedia, min(len(wikipedia), WIKIPEDIA_PER_EPOCH))
        for _ in range(EPOCHS)
    ]
    fit(linker, epochs, partial(_loss, linker), lambda marked: len(marked.text), LEARNING_RATE, dice)


def _loss(linker: Linker, batch: Sequence[Marked]) -> Tensor:
    """Pairs are of the marked events and of the tagger's own, so that the pair head meets the tagger's mistakes."""
    texts = [Words.of(marked.text) for marked in batch]
    taggings = linker.tag(texts, linker.encode(texts))
    tags, cues, pairs, labels = [], [], [], []
    for marked, words, tagging in zip(batch, texts, taggings, strict=True):
        gold = [words.covering(event) for event in marked.events]
        own = [OUTSIDE if gold else UNKNOWN] * len(words.spans)
        for start, end in gold:
            own[start:end] = [BEGIN] + [INSIDE] * (end - start - 1)
        tags += own
        cues += [float(any(map(span.overlap, marked.cues))) for span in words.spans]
        pairs.append(sorted({*pairs_of(gold), *pairs_of(events_of(words, tagging.tags))}))
        labels += [_label(marked, *map(words.characters, pair)) for pair in pairs[-1]]

    def summed(logits: Tensor, targets: list[int]) -> Tensor:
        return cross_entropy(logits, torch.tensor(targets, dtype=torch.long, device=logits.device), reduction="sum")

    cue_logits = torch.cat([tagging.cues for tagging in taggings])
    of_words = summed(torch.cat([tagging.tags for tagging in taggings]), tags)
    of_words += binary_cross_entropy_with_logits(cue_logits, cue_logits.new_tensor(cues), reduction="sum")
    return (of_words / 4 + summed(linker.score(taggings, pairs), labels)) / len(batch)


def _label(marked: Marked, first: Span, second: Span) -> int:
    """0 for no link, 1 for forward, 2 for backward."""
    one, other = (
        max(
            (event for event in marked.events if span.lies_in(event) or event.lies_in(span)),
            key=span.overlap,
            default=None,
        )
        for span in (first, second)
    )
    return 1 if (one, other) in marked.relations else 2 if (other, one) in marked.relations else 0
