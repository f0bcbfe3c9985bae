"""From documents to the links in them, a batch of sentences at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whychain.app.documents import Document
from whychain.app.loading import Place, load_proposer, load_scorer
from whychain.app.results import CausalLink, Event, Evidence
from whychain.app.scorers import Verdict
from whychain.app.windows import Placed, Windows
from whychain.chunks.batching import batched
from whychain.errors import WhychainError
from whychain.progress import passing_bar, without_bars
from whychain.ready.proposals import Candidate
from whychain.records import Span

SENTENCES_PER_BATCH = 256


class Reading(NamedTuple):
    """Of one sentence: its links, and the pairs of its events that fell below the threshold."""

    links: list[CausalLink]
    rejected: list[CausalLink]


class Finder:
    def __init__(self, threshold: float, knowledge: Place, bundle: Place) -> None:
        if not 0 <= threshold <= 1:
            raise WhychainError(f"The threshold is {threshold}; expected a probability, from 0 to 1.")
        self._threshold, self._scorer = threshold, load_scorer("eci", knowledge, bundle)
        self._propose, self.windows = load_proposer(), Windows()
        self.knowledge = self._scorer.knowledge.name

    def __call__(self, documents: Iterable[Document], size: int = 0) -> Iterator[Reading]:
        """`size` is the documents' total, for the progress bar."""
        placed = (one for document in documents for one in self.windows(document))
        with passing_bar(desc="Reading", total=size or None, unit="B", unit_scale=True) as progress:
            for batch in batched(placed, SENTENCES_PER_BATCH):
                windows = [one.window for one in batch]
                with without_bars():
                    candidates = self._propose(windows)
                    verdicts = self._scorer.links(windows, candidates)
                yield from map(self._reading, batch, candidates, verdicts)
                progress.update(round(sum(map(_size, batch))))

    def _reading(self, placed: Placed, candidates: Sequence[Candidate], verdicts: Sequence[Verdict]) -> Reading:
        """Of two pairs that cover the same words, whichever way they point, the likelier stands."""
        kept: list[tuple[list[Span], CausalLink]] = []
        for candidate, verdict in sorted(zip(candidates, verdicts, strict=True), key=lambda one: -one[1].probability):
            sides = sorted((candidate.cause, candidate.effect))
            if not any(all(map(Span.overlap, sides, other)) for other, _ in kept):
                kept.append((sides, self._link(placed, candidate, verdict)))
        reading = Reading([], [])
        for _, link in sorted(kept, key=lambda one: one[0][::-1]):
            (reading.links if link.probability >= self._threshold else reading.rejected).append(link)
        return reading

    def _link(self, placed: Placed, candidate: Candidate, verdict: Verdict) -> CausalLink:
        (text, source, row, _), offset, window = placed

        def event(span: Span) -> Event:
            return Event(text[offset + span.start : offset + span.end], offset + span.start, offset + span.end)

        cause, effect = (candidate.effect, candidate.cause) if verdict.reversed else candidate[:2]
        sentence = event(Span(0 if min(cause, effect).start < window.sentence else window.sentence, len(window.text)))
        cues = [" ".join(window.text[start:end].split()) for start, end in candidate.cues]
        evidence = Evidence.of(self.knowledge, verdict.chains, verdict.path, sentence.text, cues, verdict.gates)
        probability = round(verdict.probability, 3)
        return CausalLink(
            source,
            row,
            sentence.text,
            sentence.start,
            event(cause),
            event(effect),
            probability,
            candidate.hedged,
            evidence,
        )


def _size(placed: Placed) -> float:
    document, _, window = placed
    return (window.own.end - window.own.start) * document.size / len(document.text)
