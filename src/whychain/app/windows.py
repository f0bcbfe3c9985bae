"""A document's sentences, as the windows that the linker reads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whychain.app.documents import Document
from whychain.app.layout import plain, prose
from whychain.extraction.sentences import Splitter
from whychain.progress import warn
from whychain.ready.linker import Words
from whychain.ready.proposals import Window
from whychain.records import Span

BLOCK = 20_000  # characters split at a time, so that memory does not grow with a paragraph
CUTS = [re.compile(rf"(?s).*(?:{end})") for end in (r"\n\s*\n", r"[a-z]{4}[.!?]\s+(?=[A-Z])", r"[.!?]\s", r"\s")]
WORDY_LINE = re.compile(r"[^\W\d_][^\r\n]*")
MAX_WORDS = 120  # a longer sentence is read in overlapping stretches
STRETCH, BEFORE, AFTER = 40, 30, 20  # words
POINTS_BACK = re.compile(
    r"\W*(?:(?:and|but|unfortunately|sadly|however|in turn|eventually|ultimately|all of|all),? )?"
    r"(?:this|that|these|it|so|thus|hence|therefore|consequently|accordingly|as a (?:\w+ )?(?:result|consequence)"
    r"|in consequence|for (?:this|that) reason|(?:because of|due to|owing to|thanks to) (?:this|that)"
    r"|the (?:\w+ )?(?:cause|reason|result|consequence|upshot) (?:was|is))\b"
    r"|.*\b(?:therefore|consequently|as a (?:result|consequence)(?! of))\b",
    re.IGNORECASE,
)


class Placed(NamedTuple):
    document: Document
    start: int  # of the window in the document
    window: Window


class Windows:
    def __init__(self) -> None:
        self._splitter = Splitter("en")
        self.skipped = 0  # lines with words, so far, that were not prose

    def __call__(self, document: Document) -> Iterator[Placed]:
        text, warned, read = document.text, False, 0
        for stretch in prose(text):
            self.skipped, read = self.skipped + len(WORDY_LINE.findall(text, read, stretch.start)), stretch.end
            before: int | None = None  # where the sentence before starts
            for start, end in self._sentences(text, stretch):
                words = Words.of(plain(text[start:end]))
                if not any(map(str.isalpha, words.text)):
                    continue
                if len(words.spans) > MAX_WORDS:
                    if not warned:
                        warn(
                            f"{document.source}: a sentence has over {MAX_WORDS} words (from character {start:,}). "
                            f"Such are read in overlapping stretches, which miss links over {BEFORE} words long."
                        )
                    before, warned = None, True
                    yield from (Placed(document, start + at, window) for at, window in _stretches(words))
                    continue
                opening = before if before is not None and POINTS_BACK.match(words.text) else start
                window = Window(
                    plain(text[opening:start]) + words.text, Span(start - opening, end - opening), start - opening
                )
                yield Placed(document, opening, window)
                before = start

    def _sentences(self, text: str, stretch: Span) -> Iterator[Span]:
        start = stretch.start
        while start < stretch.end:
            end = min(start + BLOCK, stretch.end)
            if end < stretch.end:
                end = next((cut.end() for rule in CUTS if (cut := rule.match(text, start, end))), end)
            for paragraph in self._splitter.paragraphs(text[start:end]):
                yield from (Span(start + words[0].start, start + words[-1].end) for words in paragraph)
            start = end


def _stretches(words: Words) -> Iterator[tuple[int, Window]]:
    count = len(words.spans)
    for first in range(0, count, STRETCH):
        start, end = words.characters(Span(max(0, first - BEFORE), min(count, first + STRETCH + AFTER)))
        own = words.characters(Span(first, min(count, first + STRETCH)))
        yield start, Window(words.text[start:end], Span(own.start - start, own.end - start))
