"""The Causal News Corpus (Tan et al.): news sentences with their cause and effect spans."""

import ast
import csv
import re
from pathlib import Path
from typing import NamedTuple

from whychain.errors import WhychainError
from whychain.records import Span

TAG = re.compile(r"<(/?)(ARG0|ARG1|SIG\d+)>")


class Relation(NamedTuple):
    cause: Span
    effect: Span


class NewsSentence(NamedTuple):
    """A pre-tokenised sentence. It is causal if it has a relation."""

    text: str
    relations: tuple[Relation, ...]
    signals: tuple[Span, ...] = ()


def read_causal_news(path: Path) -> list[NewsSentence]:
    """Read one of the grouped files of subtask 2, in which a row holds a tagged copy of its text for each relation."""
    sentences = []
    with path.open(encoding="utf-8-sig", newline="") as file:
        for number, row in enumerate(csv.DictReader(file, restval=""), start=2):
            try:
                copies = [_spans(copy, row["text"]) for copy in ast.literal_eval(row["causal_text_w_pairs"])]
                relations = tuple(Relation(spans.pop("ARG0"), spans.pop("ARG1")) for spans in copies)
                signals = tuple(span for spans in copies for span in spans.values())
                sentences.append(NewsSentence(row["text"], relations, signals))
            except KeyError as error:
                raise WhychainError(f"{path} has no column {error}; expected a grouped file of subtask 2.") from error
            except (ValueError, SyntaxError, TypeError) as error:
                raise WhychainError(f'{path}, row {number}: cannot read "causal_text_w_pairs": {error}.') from error
    return sentences


def _spans(tagged: str, text: str) -> dict[str, Span]:
    if TAG.sub("", tagged) != text:
        raise ValueError('without its tags it differs from "text"')
    places, removed = {}, 0
    for tag in TAG.finditer(tagged):
        places[tag[1] + tag[2]] = tag.start() - removed
        removed += len(tag[0])
    if not places.keys() >= {"ARG0", "/ARG0", "ARG1", "/ARG1"}:
        raise ValueError("expected an <ARG0> span and an <ARG1> span")
    return {name: Span(start, places[f"/{name}"]) for name, start in places.items() if f"/{name}" in places}
