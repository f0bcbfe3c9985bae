"""The pairs of events in a text that could be links, from the linker and from the patterns."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from whychain.extraction import Extractor
from whychain.ready.linker import Linker, Pair, Tagging, Words, events_of, pairs_of
from whychain.ready.stance import Stance
from whychain.ready.transformer import inference, like_lengths
from whychain.records import Passage, Span

POINTERS = (["this"], ["that"], ["it"], ["these"])
LEAD = 4  # words before the first event, where a cue such as "the cause of" may lie


class Window(NamedTuple):
    """Prose on one line. A link is this window's if its later event starts within `own`."""

    text: str
    own: Span
    sentence: int = 0  # where the sentence starts, if the one before it is here too

    @classmethod
    def of(cls, text: str) -> "Window":
        return cls(text, Span(0, len(text)))


class Candidate(NamedTuple):
    """Spans count the window's code points."""

    cause: Span
    effect: Span
    logit: float  # the linker's, for a link in this direction
    by_pattern: bool
    cues: tuple[Span, ...]
    hedged: bool


class _Match(NamedTuple):
    backward: bool
    cue: Span
    hedged: bool


class Proposer:
    def __init__(self, linker: Linker) -> None:
        self._linker, self._extractor = linker, Extractor()

    @inference()
    def __call__(self, windows: Sequence[Window]) -> list[list[Candidate]]:
        """Each pair once, in its likelier direction, unless the text denies or only asks it."""
        texts = [Words.of(window.text) for window in windows]
        encodings = self._linker.encode(texts)
        found: list[list[Candidate]] = [[] for _ in windows]
        for rows in like_lengths(encodings):
            taggings = self._linker.tag([texts[row] for row in rows], [encodings[row] for row in rows])
            for row, tagging in zip(rows, taggings, strict=True):
                found[row] = list(self._candidates(windows[row], texts[row], tagging))
        return found

    def _candidates(self, window: Window, words: Words, tagging: Tagging) -> Iterator[Candidate]:
        events, start = events_of(words, tagging.tags), words.covering(Span(0, window.sentence)).end
        matches = self._matches(words, pairs_of(events))
        pairs = [
            pair
            for pair in sorted({*pairs_of(events), *matches})
            if words.characters(pair[1]).start in range(*window.own)
        ]
        if not pairs:
            return
        logits = self._linker.score([tagging], [pairs]).double().softmax(1)[:, 1:].logit(1e-9).tolist()
        linked = [event for pair, both in zip(pairs, logits, strict=True) if max(both) > 0 for event in pair]
        strings, cue_logits = words.strings(), tagging.cues.tolist()
        stance = Stance(strings, start)
        for (first, second), (forward, backward) in zip(pairs, logits, strict=True):
            match = matches.get((first, second))
            is_backward = match.backward if match else backward > forward
            cause, effect = (second, first) if is_backward else (first, second)
            if not (match or stance.asserts(cause, effect)):
                continue
            cues = [match.cue] if match else _cues(cue_logits, cause, effect, linked)
            hedged = bool(match and match.hedged) or stance.hedges(cause, effect, linked)
            if start and first.start == start and [word.lower() for word in strings[start : first.end]] in POINTERS:
                earlier = [event for event in events if event.end <= start] or [Span(0, max(1, start - 1))]
                cause, effect = (cause, earlier[-1]) if is_backward else (earlier[-1], effect)
            cause, effect, *cues = map(words.characters, (cause, effect, *cues))
            yield Candidate(cause, effect, backward if is_backward else forward, bool(match), tuple(cues), hedged)

    def _matches(self, words: Words, tagged: Sequence[Pair]) -> dict[Pair, _Match]:
        """What the patterns find, under the tagger's events where it has found them too."""
        matches: dict[Pair, _Match] = {}
        for found in self._extractor.locate(Passage(words.text, "the text")):
            first, second = sorted(map(words.covering, (found.cause, found.effect)))
            if first.end <= second.start:
                same = [pair for pair in tagged if alike(pair[0], first) and alike(pair[1], second)]
                match = _Match(found.cause > found.effect, words.covering(found.connective), found.hedged)
                matches |= dict.fromkeys(same or [(first, second)], match)
        return matches


def alike(one: Span, other: Span) -> bool:
    return one.lies_in(other) or other.lies_in(one)


def _cues(logits: list[float], cause: Span, effect: Span, linked: Sequence[Span]) -> list[Span]:
    """The tagged cue words of this link and not of its neighbours, or else the one word that is most like a cue."""
    first, second = sorted((cause, effect))
    joint = range(max(event.end for event in (first, *linked) if event.end <= second.start), second.start)
    lead = range(max(0, first.start - LEAD), first.start)
    opens = not any(event.end <= first.start for event in linked)
    verb = [effect.start if cause < effect else effect.end - 1]
    near, far = [*(lead if opens else ()), *joint, *verb], [*lead, *range(first.end, second.start), *range(*effect)]
    for places in (near, far):
        if tagged := sorted({place for place in places if logits[place] > 0}):
            runs = ([place for _, place in run] for _, run in groupby(enumerate(tagged), lambda at: at[1] - at[0]))
            return [Span(run[0], run[-1] + 1) for run in runs]
    best = max(far, key=logits.__getitem__)
    return [Span(best, best + 1)]
