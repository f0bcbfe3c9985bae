"""What every task reader yields: labelled questions or sentences, each with its place and its part of the data."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from whychain.corpora.sources import Source
from whychain.corpora.tables import Row
from whychain.errors import WhychainError
from whychain.records import Example, Labels

T = TypeVar("T")
Part = Literal["train", "validation", "test"]

PARTS: dict[str, Part] = {
    "train": "train",
    "training": "train",
    "validation": "validation",
    "valid": "validation",
    "val": "validation",
    "dev": "validation",
    "test": "test",
}
PART_NAMES = '"train", "validation" or "test"'


@dataclass(frozen=True)
class Item:
    """A question, with an example for each alternative, or a sentence, with its one example."""

    examples: tuple[Example, ...]
    labels: Labels  # empty tuples for a question with no label
    place: str  # for messages: "questions.csv, row 14"
    part: Part | None = None
    group: str = ""  # items of one group give each other's answers away, so they share a fold

    @property
    def document(self) -> str:
        return self.examples[0].document

    @property
    def labelled(self) -> bool:
        return any(self.labels.values())


def part_of(source: Source, row: Row) -> Part | None:
    """The source's role, else the row's `split`, else the last word of the file's name if that is a part."""
    if source.role:
        if source.role not in PARTS:
            raise WhychainError(f'{source.name}: "role" is "{source.role}"; expected {PART_NAMES}.')
        return PARTS[source.role]
    if row.values.get("split", "").strip():
        return one_of(row, "split", PARTS, PART_NAMES)
    return PARTS.get(re.split(r"[\W_]", source.path.stem.lower())[-1])


def file_id(source: Source) -> str:
    """The prefix that keeps ids unique over files."""
    return source.name if source.name.endswith(source.path.name) else f"{source.name}/{source.path.name}"


def tidy(text: str) -> str:
    """Composed characters, and single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def one_of(row: Row, column: str, meanings: Mapping[str, T], expected: str) -> T:
    """The meaning of a cell, in any letter case or width. pandas writes 1 as 1.0 in a column that has a gap."""
    value = row.text(column)
    key = re.sub(r"(?<=\d)[.,]0+$", "", unicodedata.normalize("NFKC", value).lower())
    if key not in meanings:
        raise row.error(f'"{column}" is "{value}"; expected {expected}.')
    return meanings[key]
