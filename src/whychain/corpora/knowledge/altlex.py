"""AltLex (Hidey and McKeown 2016): parallel Wikipedia sentences, used as raw text. Its labels are not read."""

import re
from collections.abc import Iterator

from whychain.corpora.knowledge.lines import read_cells
from whychain.corpora.sources import Source
from whychain.records import Passage

COLUMNS = ("label", "before", "connective", "after", "simple before", "simple connective", "simple after")
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\ ?([/*])", r"\1"),
        (r"`` ?| ?''", '"'),
        (r"` ?", "'"),
        (r"(?i) (n't|'s|'re|'m|'ll|'d|'ve|')(?= |$|\")", r"\1"),
        (r" ([.,;:!?%)\]}])(?!\w)", r"\1"),
        (r"([(\[{$]) ", r"\1"),
    ]
]


def read_altlex(source: Source) -> Iterator[Passage]:
    """Both sentences of each row. A sentence comes once per candidate connective, so repeats are dropped."""
    seen = {""}
    for _, cells in read_cells(source, *COLUMNS):
        for parts in (cells[1:4], cells[4:7]):
            sentence = detokenise(" ".join(parts))
            if sentence not in seen:
                seen.add(sentence)
                yield Passage(sentence, source.name)


def detokenise(tokens: str) -> str:
    """Undo the Penn Treebank's escapes, quotes and spacing."""
    text = " ".join(BRACKETS.get(token.upper(), token) for token in tokens.split())
    for pattern, replacement in REPAIRS:
        text = pattern.sub(replacement, text)
    return text
