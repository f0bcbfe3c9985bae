"""Texts with their events, links and cue words, and the markup in which data/inputs/ready holds them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from whychain.corpora.causal_news import Relation
from whychain.errors import WhychainError
from whychain.records import Span

MARK = re.compile(r"\[(?P<roles>-|[ce]\d?(?:,[ce]\d?)*) |[\[\]<>]")


class Marked(NamedTuple):
    """`events` is empty where the source does not mark them. They are in text order, and do not overlap."""

    text: str
    events: tuple[Span, ...] = ()
    relations: tuple[Relation, ...] = ()
    cues: tuple[Span, ...] = ()


def parse(line: str) -> Marked:
    """From "[e The ferry stayed in port] <because of> [c high winds]"."""
    text, after, cues = "", 0, []
    opened: dict[str, int] = {}
    events: dict[Span, list[str]] = {}
    roles: list[str] = []
    for mark in MARK.finditer(line):
        text, after, sign = text + line[after : mark.start()], mark.end(), mark[0][0]
        if sign in opened or mark[0] == "[" or (sign in "]>" and "[<"["]>".index(sign)] not in opened):
            raise ValueError(f'"{sign}" at character {mark.start() + 1} is out of place')
        if sign == "]":
            events[Span(opened.pop("["), len(text))] = roles
        elif sign == ">":
            cues.append(Span(opened.pop("<"), len(text)))
        else:
            opened[sign], roles = len(text), mark["roles"].split(",") if sign == "[" else roles
    if opened:
        raise ValueError("a mark is not closed")
    relations = [
        Relation(cause, effect)
        for cause in events
        for effect in events
        if any(role[0] == "c" and f"e{role[1:]}" in events[effect] for role in events[cause])
    ]
    return Marked(text + line[after:], tuple(events), tuple(relations), tuple(cues))


def read_marked(path: Path) -> Iterator[tuple[str, Marked]]:
    """Each line with its field, which the last `# FIELD` line gave."""
    field = ""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.startswith("# "):
            field = line[2:]
        elif line.strip():
            try:
                yield field, parse(line)
            except ValueError as error:
                raise WhychainError(f"{path}, line {number}: {error}. See README.md beside it.") from error
