"""The fine-tuned transformer, and the two ways in which the models read text with it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count, pairwise, zip_longest
from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel, PreTrainedModel, PreTrainedTokenizerBase

from whychain.chunks.batching import by_length
from whychain.errors import WhychainError
from whychain.models.connective import as_sentence
from whychain.models.depth import keep_layers, train_top_layers
from whychain.models.settings import EncoderSettings
from whychain.models.shortcuts import some_token_vectors, use_quick_dropout
from whychain.models.windows import window_around
from whychain.neural.hardware import uses_bf16
from whychain.neural.hub import load_pretrained, window_of
from whychain.neural.packing import enable_packing, pool
from whychain.records import Example, TaskName

PASS_TOKENS = 4096  # padded; a larger batch goes through the transformer in several passes

Insertions = Mapping[int, Sequence[int]]  # tokens to be read after each event of an example


class Reading(NamedTuple):
    """One sequence for the transformer, and the pairs that it serves."""

    tokens: list[int]
    segments: list[int]
    events: dict[int, list[int]]  # the positions of each event's tokens
    pairs: Sequence[tuple[int, int]]
    windowed: bool = False

    def between(self, pair: tuple[int, int]) -> range:
        earlier, later = sorted(self.events[event] for event in pair)
        return range(max(earlier) + 1, min(later))

    def inserting(self, insertions: Insertions) -> "Reading":
        runs = [[token] for token in self.tokens]
        for event, more in sorted(insertions.items()):
            runs[max(self.events[event])] += more
        places = list(accumulate(map(len, runs), initial=0))
        return self._replace(
            tokens=[token for run in runs for token in run],
            segments=[segment for run, segment in zip(runs, self.segments, strict=True) for _ in run],
            events={event: [places[position] for position in positions] for event, positions in self.events.items()},
        )


class Context(NamedTuple):
    """Events in context. An event that several pairs read in one sequence has one row."""

    sentence: Tensor  # (pairs, width), the [CLS] vector
    events: Tensor  # (events, width)
    first: list[int]  # each pair's rows in `events`
    second: list[int]
    tokens: Tensor  # (tokens, width), those that were asked for
    between: list[list[int]]  # each pair's rows in `tokens`, if they were asked for

    def of_pairs(self, per_event: Tensor) -> Tensor:
        """(events, width) -> (pairs, 2 * width)"""
        return torch.cat([per_event[self.first], per_event[self.second]], -1)

    def features(self) -> Tensor:
        """LSIN's Eq. 1: (pairs, 3 * width)."""
        return torch.cat([self.sentence, self.of_pairs(self.events)], -1)


class Encoder(nn.Module):
    """Word embeddings stay frozen: they are half of a small encoder's weights, and most never get a gradient."""

    def __init__(
        self,
        transformer: PreTrainedModel,
        tokenizer: PreTrainedTokenizerBase,
        task: TaskName,
        *,
        bf16: bool = False,
        connective: str = "",
    ) -> None:
        super().__init__()
        if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
            raise WhychainError(
                f'"{transformer.name_or_path}" has no [CLS] or [SEP] token; expected a BERT-like encoder.'
            )
        enable_packing(transformer)
        use_quick_dropout(transformer)
        transformer.get_input_embeddings().requires_grad_(False)
        if hasattr(transformer, "pooler"):
            transformer.pooler = None
        self.transformer, self.tokenizer, self.task, self.bf16 = transformer, tokenizer, task, bf16
        self.connective = connective
        self.width: int = transformer.config.hidden_size
        self.window = window_of(transformer, tokenizer)

    def in_context(
        self, examples: Sequence[Example], insertions: Sequence[Insertions] | None = None, *, between: bool = False
    ) -> Context:
        """Encode each text once for all its pairs. An event's vector is the mean of its tokens'."""
        readings = [reading for both in zip_longest(examples, insertions or ()) for reading in self.readings(*both)]
        stretches = [[reading.between(pair) for pair in reading.pairs if between] for reading in readings]
        wanted = [{0}.union(*r.events.values(), *more) for r, more in zip(readings, stretches, strict=True)]
        tokens, places = self._encode([r.tokens for r in readings], [r.segments for r in readings], wanted)
        groups: list[list[int]] = []
        sentence, first, second = [], [], []
        for reading, place in zip(readings, places, strict=True):
            row = {event: len(groups) + number for number, event in enumerate(reading.events)}
            groups += [[place[position] for position in positions] for positions in reading.events.values()]
            for one, other in reading.pairs:
                sentence.append(place[0])
                first.append(row[one])
                second.append(row[other])
        rows = [[place[at] for at in one] for more, place in zip(stretches, places, strict=True) for one in more]
        return Context(tokens[sentence], pool(tokens, groups), first, second, tokens, rows)

    def readings(self, example: Example, insertions: Insertions | None = None) -> Iterator[Reading]:
        """One reading of the whole text or, if that exceeds the window, one around each pair."""
        whole = self._read_clauses(example) if self.task == "choice" else self._read_sentence(example)
        for event, positions in whole.events.items():
            if not positions:
                raise WhychainError(f'{example.id}: the event "{example.mention(event)}" has no letters to encode.')
        if insertions:
            whole = whole.inserting(insertions)
        if len(whole.tokens) <= self.window:
            yield whole
            return
        special = [token in (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id) for token in whole.tokens]
        for pair in example.pairs:
            one, other = (whole.events[event] for event in pair)
            needed = len({*one, *other}) + sum(special)
            if needed > self.window:
                raise WhychainError(
                    f"{example.id}: the two events alone take {needed} tokens; the encoder reads at most "
                    f"{self.window}. Shorten them."
                )
            kept = {old: new for new, old in enumerate(window_around(one, other, special, self.window))}
            events = {event: [kept[position] for position in whole.events[event]] for event in pair}
            yield Reading([whole.tokens[i] for i in kept], [whole.segments[i] for i in kept], events, [pair], True)

    def _read_sentence(self, example: Example) -> Reading:
        encoded = self.tokenizer(example.text, return_offsets_mapping=True, split_special_tokens=True)
        offsets = encoded["offset_mapping"]
        events = {
            event: [
                position
                for span in example.events[event]
                for position, (start, end) in enumerate(offsets)
                if start < span.end and span.start < end
            ]
            for event in sorted(set().union(*example.pairs))
        }
        return Reading(encoded["input_ids"], [0] * len(offsets), events, example.pairs)

    def _read_clauses(self, example: Example) -> Reading:
        """The cause and the effect as the two segments of a sentence pair, unless a connective joins them."""
        if self.connective:
            return self._read_sentence(as_sentence(example, self.connective))
        clauses = example.mention(0), example.mention(1)
        encoded = self.tokenizer(*clauses, return_token_type_ids=True, split_special_tokens=True)
        owners = encoded.sequence_ids()
        events = {event: [position for position, owner in enumerate(owners) if owner == event] for event in (0, 1)}
        return Reading(encoded["input_ids"], encoded["token_type_ids"], events, example.pairs)

    def chain_tokens(self, events: Sequence[str]) -> list[list[int]]:
        """Each event of a chain after a [CLS] of its own, and the last before a [SEP]."""
        encoded = self.tokenizer(list(events), add_special_tokens=False, split_special_tokens=True)["input_ids"]
        encoded[-1].append(self.tokenizer.sep_token_id)
        return [[self.tokenizer.cls_token_id, *tokens] for tokens in encoded]

    def in_chains(self, chains: Sequence[Sequence[str]], *, mean: bool = False) -> Tensor:
        """ExCAR's section 3.2.3: each event's [CLS] vector, one chain after another: (events, width).

        With `mean`, the mean of its words' vectors instead.
        """
        pieces = [self.chain_tokens(chain) for chain in chains]
        sequences = [[token for event in chain for token in event] for chain in pieces]
        segments = [[int(event is chain[-1]) for event in chain for _ in event] for chain in pieces]
        events = []  # the positions that stand for each event of each chain
        for chain in pieces:
            starts = list(accumulate(map(len, chain), initial=0))
            starts[-1] -= 1  # the [SEP]
            events.append([(mean and range(start + 1, stop)) or [start] for start, stop in pairwise(starts)])
        tokens, places = self._encode(sequences, segments, [set().union(*chain) for chain in events])
        groups = ([[place[at] for at in event] for event in chain] for chain, place in zip(events, places, strict=True))
        return pool(tokens, [group for chain in groups for group in chain])

    def _encode(
        self, sequences: list[list[int]], segments: list[list[int]], wanted: list[set[int]]
    ) -> tuple[Tensor, list[dict[int, int]]]:
        """The vectors at each sequence's wanted positions (rows, width), and each one's row, by ascending position."""
        places: list[dict[int, int]] = [{} for _ in sequences]
        passes, rows = [], count()
        for batch in by_length([len(sequence) for sequence in sequences], PASS_TOKENS):
            picked, start = [], 0
            for index in batch:
                places[index] = {position: next(rows) for position in sorted(wanted[index])}
                picked += [start + position for position in places[index]]
                start += len(sequences[index])
            inputs = [sequences[index] for index in batch], [segments[index] for index in batch]
            with torch.autocast(self.transformer.device.type, torch.bfloat16, enabled=self.bf16):
                passes.append(some_token_vectors(self.transformer, *inputs, picked))
        return torch.cat(passes).float(), places


def load_encoder(settings: EncoderSettings, task: TaskName, precision: str) -> Encoder:
    transformer, tokenizer = load_pretrained(settings.name, AutoModel)
    if settings.layers:
        keep_layers(transformer, settings.layers)
    if settings.trained_layers:
        train_top_layers(transformer, settings.trained_layers)
    return Encoder(transformer, tokenizer, task, bf16=uses_bf16(precision), connective=settings.connective)
