"""The extractor: sentences in, pairs with their places in the text out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whychain.extraction.cues import CueFinder
from whychain.extraction.english.asides import without_asides
from whychain.extraction.english.phrases import Sentence
from whychain.extraction.english.sides import PREVIOUS, find_sides, statement
from whychain.extraction.english.table import connectives
from whychain.extraction.sentences import Splitter, Word
from whychain.progress import warn
from whychain.records import CausalPair, Passage, Span

MAX_SENTENCE_TOKENS = 500
LOOSE_SPACE = re.compile(r" (?=[,%]|['’](?:s|re|ve|ll|d|m)?(?: |$)|n['’]t\b)|(?<=\$) ", re.IGNORECASE)


class Extraction(NamedTuple):
    """A pair, and where its parts are in the passage. A side's span also covers any aside left out of its text."""

    pair: CausalPair
    cause: Span
    effect: Span
    connective: Span
    sentence: Span  # two sentences, when one side is in the sentence before the connective's
    hedged: bool  # "may cause", "probably because"


class Extractor:
    """Finds the cause-effect pairs that English text states with a connective. Each passage is read on its own."""

    def __init__(self) -> None:
        self._splitter = Splitter("en")
        self._find_cues = CueFinder(self._splitter.nlp, connectives())

    def __call__(self, passages: Sequence[Passage]) -> list[CausalPair]:
        return [extraction.pair for passage in passages for extraction in self.locate(passage)]

    def locate(self, passage: Passage) -> Iterator[Extraction]:
        """The pairs of one passage, in the order of their connectives."""
        for paragraph in self._splitter.paragraphs(passage.text):
            antecedent: list[Word] = []
            previous_start = 0
            for tokens in paragraph:
                if len(tokens) > MAX_SENTENCE_TOKENS:
                    opening = " ".join(passage.text[tokens[0].start : tokens[0].start + 40].split())
                    warn(
                        f'{passage.source}: skipped a sentence of {len(tokens):,} tokens ("{opening}..."); '
                        f"the limit is {MAX_SENTENCE_TOKENS}. End each sentence with a full stop or a blank line."
                    )
                    antecedent = []
                    continue
                words = without_asides(tokens, self._find_cues)
                if not words:
                    continue
                sentence = Sentence([word.text for word in words])
                found = find_sides(sentence, self._find_cues(sentence.words))
                for sides in found:
                    cause, effect = (
                        antecedent if side == PREVIOUS else words[side.start : side.stop]
                        for side in (sides.cause, sides.effect)
                    )
                    if cause and effect:
                        start = previous_start if PREVIOUS in (sides.cause, sides.effect) else tokens[0].start
                        cue = words[sides.cue.start : sides.cue.end]
                        yield _extraction(passage, cause, effect, cue, Span(start, tokens[-1].end), sides.hedged)
                antecedent = [words[i] for i in statement(sentence, found)]
                previous_start = tokens[0].start


def _extraction(
    passage: Passage, cause: list[Word], effect: list[Word], cue: list[Word], sentence: Span, hedged: bool
) -> Extraction:
    text = passage.text
    pair = CausalPair(
        cause=_wording(text, cause),
        effect=_wording(text, effect),
        source=passage.source,
        sentence=" ".join(text[sentence.start : sentence.end].split()),
        connective=_wording(text, cue).lower(),
    )
    return Extraction(pair, _span(cause), _span(effect), _span(cue), sentence, hedged)


def _span(words: list[Word]) -> Span:
    return Span(words[0].start, words[-1].end)


def _wording(text: str, words: list[Word]) -> str:
    """The words as written, on one line, and without the spaces that pre-tokenised text puts in "port 's"."""
    pieces, end = [], words[0].start
    for word in words:
        pieces.append(" " * (word.start > end) + "".join(text[word.start : word.end].split()))
        end = word.end
    return LOOSE_SPACE.sub("", "".join(pieces))
