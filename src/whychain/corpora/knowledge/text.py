"""Plain text, by paragraph."""

import re
from collections.abc import Iterator

from whychain.corpora.knowledge.lines import open_text
from whychain.corpora.sources import Source
from whychain.errors import WhychainError
from whychain.records import Passage

LONG_PASSAGE = 10_000  # characters, beyond which a paragraph is divided between two sentences
LONGEST_SENTENCE = 100_000
SENTENCES = re.compile(r""".*(?:[.!?]["'”’)\]]* (?=[^a-z])|[。！？][”’」』）]*)""")


def read_text(source: Source) -> Iterator[Passage]:
    """A blank line ends a paragraph. A single line break is a space, since text is often wrapped."""
    empty = True
    for paragraph in _paragraphs(source):
        if paragraph := " ".join(paragraph.split()):
            empty = False
            yield Passage(paragraph, source.name)
    if empty:
        raise WhychainError(f"{source.path} is empty. Put some text in it, or delete it.")


def _paragraphs(source: Source) -> Iterator[str]:
    held, number, line_start = "", 1, True
    with open_text(source) as file:
        while piece := file.readline(LONG_PASSAGE):
            if "\0" in piece:
                raise WhychainError(f"{source.path} is not UTF-8 text. Save it again as UTF-8.")
            if line_start and piece.isspace():
                yield held
                held = ""
            else:
                held += re.sub(r"\s+", " ", piece)
            if len(held) > LONG_PASSAGE and (whole := SENTENCES.match(held)):
                yield whole.group()
                held = held[whole.end() :]
            if len(held) > LONGEST_SENTENCE:
                raise WhychainError(
                    f"{source.path}, line {number}: no sentence has ended in {LONGEST_SENTENCE:,} characters. "
                    "End sentences with a full stop, or put blank lines between them."
                )
            line_start = piece.endswith("\n")
            number += line_start
    yield held
