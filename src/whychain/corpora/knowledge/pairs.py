"""Collections that state their pairs outright: e-CARE, δ-CAUSAL and CausalBank."""

import re
from collections.abc import Iterator

from whychain.corpora.knowledge.lines import read_lines
from whychain.corpora.sources import Source
from whychain.corpora.tables import read_table
from whychain.errors import WhychainError
from whychain.progress import warn
from whychain.records import CausalPair

CAUSALBANK_FOLDERS = ("because_mode", "therefore_mode")
QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def read_ecare(source: Source) -> Iterator[CausalPair]:
    """Each question's premise with its right hypothesis."""
    for row in read_table(source.path, ("premise", "ask_for", "hypothesis1", "hypothesis2", "label")):
        ask, label = row.text("ask_for"), row.text("label")
        if ask not in ("cause", "effect"):
            raise row.error(f'"ask-for" is "{ask}"; expected "cause" or "effect".')
        if label not in ("0", "1"):
            raise row.error(f'"label" is "{label}"; expected 0 or 1.')
        premise, answer = row.text("premise"), row.text(f"hypothesis{int(label) + 1}")
        cause, effect = (premise, answer) if ask == "effect" else (answer, premise)
        yield CausalPair(cause, effect, source.name)


def read_delta_causal(source: Source) -> Iterator[CausalPair]:
    for row in read_table(source.path, ("cause", "long_term_effect")):
        yield CausalPair(row.text("cause"), row.text("long_term_effect"), source.name)


def read_causalbank(source: Source) -> Iterator[CausalPair]:
    """One connective's file. The corpus is web text, so a faulty line is counted and reported but stops nothing."""
    mode = source.path.parent.name.lower()
    if mode not in CAUSALBANK_FOLDERS:
        raise WhychainError(f"{source.path}: its folder gives the direction. Put it in because_mode or therefore_mode.")
    read = faulty = first_faulty = 0
    for number, line in read_lines(source):
        cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
        if len(cells) != 3 or not (cells[1] and cells[2]):
            faulty, first_faulty = faulty + 1, first_faulty or number
            continue
        connective, left, right = cells
        cause, effect = (right, left) if mode == "because_mode" else (left, right)
        read += 1
        yield CausalPair(cause, effect, source.name, connective=connective)
    layout = "connective, left clause and right clause between tabs"
    if not read:
        raise WhychainError(f"{source.path}: no line has CausalBank's {layout}. Move the file out of {mode}.")
    if faulty:
        warn(f"{source.path}: left out {faulty:,} line(s) without {layout}. The first is line {first_faulty}.")


def _unquoted(cell: str) -> str:
    """As a spreadsheet saves it. The corpus has stray quotation marks, at which a CSV reader would join lines."""
    quoted = QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"').strip() if quoted else cell
