"""The network that tags a text's events and cue words, and scores each pair of events. Spans here count words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import torch
from tokenizers import Encoding
from torch import Tensor, nn

from whychain.ready.transformer import DROPOUT, Adapter, Transformer
from whychain.records import Span

OUTSIDE, BEGIN, INSIDE = range(3)  # a word's tag
REACH = 6  # an event is paired with so many after it
_LETTER = r"[\w\u0300-\u036f]"
_WORD = re.compile(rf"{_LETTER}+(?:(?:[-–'’./&]|(?<=\d)[,:](?=\d)){_LETTER}+)*|\S")
_OPENING, _CLOSING = "$£€#+<>~", "%°"

Pair = tuple[Span, Span]  # in text order


class Words(NamedTuple):
    text: str
    spans: list[Span]  # in code points

    @classmethod
    def of(cls, text: str) -> "Words":
        return cls(text, [Span(*match.span()) for match in _WORD.finditer(text)])

    def strings(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def covering(self, characters: Span) -> Span:
        """The words that some characters touch."""
        touched = [number for number, span in enumerate(self.spans) if span.overlap(characters)]
        return Span(touched[0], touched[-1] + 1) if touched else Span(0, 0)

    def characters(self, words: Span) -> Span:
        return Span(self.spans[words.start].start, self.spans[words.end - 1].end)


class Tagging(NamedTuple):
    """Of one text."""

    vectors: Tensor  # (words, width)
    tags: Tensor  # (words, 3), logits
    cues: Tensor  # (words,), logits


class Linker(nn.Module):
    def __init__(self, transformer: Transformer, rank: int) -> None:
        super().__init__()
        width = transformer.width
        self.transformer, self.adapter = transformer, Adapter(transformer, rank)
        self.tagger = nn.Conv1d(width, 4, 3, padding=1)  # the three tags, and the cue
        self.pairs = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(8 * width, 192), nn.GELU(), nn.Linear(192, 3))

    def encode(self, texts: Sequence[Words]) -> list[Encoding]:
        return self.transformer.tokenizer.encode_batch([words.strings() for words in texts], is_pretokenized=True)

    def tag(self, texts: Sequence[Words], encodings: Sequence[Encoding]) -> list[Tagging]:
        """A word's vector is the mean of its tokens'."""
        tokens = self.transformer(encodings, self.adapter)
        owners = [torch.tensor([-1 if word is None else word for word in one.word_ids]) for one in encodings]
        numbers = torch.arange(max(len(words.spans) for words in texts))
        owns = (numbers[:, None] == nn.utils.rnn.pad_sequence(owners, True, -1)[:, None]).to(tokens)
        vectors = owns @ tokens / owns.sum(2, keepdim=True).clamp(min=1)
        logits = self.tagger(vectors.transpose(1, 2)).transpose(1, 2)
        return [
            Tagging(one[:size], scores[:size, :3], scores[:size, 3])
            for one, scores, size in zip(vectors, logits, (len(words.spans) for words in texts), strict=True)
        ]

    def score(self, taggings: Sequence[Tagging], pairs: Sequence[Sequence[Pair]]) -> Tensor:
        """(pairs, 3): the logits of no link, forward and backward."""
        return self.pairs(torch.cat([_features(one.vectors, own) for one, own in zip(taggings, pairs, strict=True)]))


def _features(vectors: Tensor, pairs: Sequence[Pair]) -> Tensor:
    """(pairs, 8 * width): the mean of each event, of the words between them, and of the words at their edges."""
    stretches = [
        [one, other, (one.end, other.start), (one.start - 1, one.start), (one.end, one.end + 1)]
        + [(other.start - 1, other.start), (other.start, other.start + 1)]
        for one, other in pairs
    ]
    bounds = torch.tensor(stretches, device=vectors.device).reshape(len(pairs), 7, 2, 1)
    numbers = torch.arange(len(vectors), device=vectors.device)
    within = ((bounds[:, :, 0] <= numbers) & (numbers < bounds[:, :, 1])).to(vectors)
    means = within @ vectors / within.sum(2, keepdim=True).clamp(min=1)
    return torch.cat([means.flatten(1), means[:, 0] * means[:, 1]], 1)


def events_of(words: Words, tags: Tensor) -> list[Span]:
    """The likeliest tags in which no event lacks its beginning (Viterbi), less the punctuation at events' edges."""
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ()), (-torch.inf, ()), (-torch.inf, ())]
    for scores in tags.detach().log_softmax(1).tolist():
        before = [max(best), max(best), max(best[BEGIN:])]
        best = [(total + scores[tag], (*path, tag)) for tag, (total, path) in enumerate(before)]
    runs = re.finditer(f"{BEGIN}{INSIDE}*", "".join(map(str, max(best)[1])))
    strings = words.strings()
    return [event for run in runs if (event := _trimmed(strings, *run.span()))]


def _trimmed(strings: list[str], start: int, end: int) -> Span | None:
    solid = [number for number in range(start, end) if any(map(str.isalnum, strings[number]))]
    if not solid:
        return None
    first, last = solid[0], solid[-1] + 1
    first -= first > start and strings[first - 1] in _OPENING
    held = strings[first:last]
    unclosed = ")" * (held.count("(") > held.count(")")) + '"' * (held.count('"') % 2) + "”" * ("“" in held)
    return Span(first, last + (last < len(strings) and strings[last] in _CLOSING + unclosed))


def pairs_of(events: Sequence[Span]) -> list[Pair]:
    return [(one, other) for place, one in enumerate(events, 1) for other in events[place : place + REACH]]
