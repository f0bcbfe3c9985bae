"""The Python API."""

import os
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, overload

import networkx as nx
import pandas as pd

from whychain.app.causal_map import CausalMap
from whychain.app.choosing import answers, file_questions, typed_question
from whychain.app.documents import list_files, read_files, total_size, typed_documents
from whychain.app.exports import write_map
from whychain.app.finding import Finder
from whychain.app.results import CausalLink, Choice
from whychain.errors import WhychainError
from whychain.progress import warn

COLUMNS = [
    *("source", "row", "sentence"),
    *(f"{side}{part}" for side in ("cause", "effect") for part in ("", "_start", "_end")),
    *("probability", "hedged", "cues", "graph_evidence"),
]


@dataclass(frozen=True)
class Links(Sequence[CausalLink]):
    """The links that `identify` found, in the order of the documents."""

    links: tuple[CausalLink, ...]
    knowledge: str
    unread: tuple[str, ...] = ()  # a message for each file that could not be read
    skipped_lines: int = 0  # of headings, tables and code, which are not prose

    @overload
    def __getitem__(self, index: int) -> CausalLink: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[CausalLink]: ...

    def __getitem__(self, index: int | slice) -> CausalLink | Sequence[CausalLink]:
        return self.links[index]

    def __len__(self) -> int:
        return len(self.links)

    def to_frame(self) -> pd.DataFrame:
        """One row per link."""
        rows = [
            [link.source, link.row, link.sentence, *astuple(link.cause), *astuple(link.effect)]
            + [link.probability, link.hedged, list(link.evidence.cues), link.evidence.from_graph]
            for link in self.links
        ]
        return pd.DataFrame(rows, columns=COLUMNS)

    def to_graph(self) -> nx.DiGraph:
        """Like events are one node. docs/documents.md lists the attributes."""
        return CausalMap(self.links).graph()

    def write_map(self, path: str | os.PathLike[str]) -> None:
        """The suffix chooses the format: .html, .graphml, .csv or .parquet."""
        write_map(CausalMap(self.links), self.knowledge, Path(path))


def identify(
    *inputs: str | os.PathLike[str],
    column: str | None = None,
    threshold: float = 0.5,
    knowledge: str | Path | None = None,
    bundle: str | Path | None = None,
    skip_unreadable: bool = False,
) -> Links:
    """Find the causal links in texts (each a `str`) and in files and folders (each a `Path`).

    `column` names the text of a CSV or JSON Lines file. A file that cannot be read raises a `WhychainError`, or with
    `skip_unreadable` is named in a warning and in the result's `unread`.
    """
    unread: list[str] = []

    def report(error: WhychainError) -> None:
        if not skip_unreadable:
            raise error
        warn(str(error))
        unread.append(str(error))

    texts = [one for one in inputs if isinstance(one, str)]
    if others := [one for one in inputs if not isinstance(one, str | os.PathLike)]:
        raise WhychainError(
            f"An input is a {type(others[0]).__name__}; expected a str or a Path. Unpack a list with *."
        )
    if names := [text for text in texts if text.strip(".") and " " not in text and os.path.exists(text)]:
        raise WhychainError(
            f'"{names[0]}" is a str, so it would be read as text. For the file, give Path("{names[0]}").'
        )
    files = list_files([os.fspath(one) for one in inputs if not isinstance(one, str)], column, report)
    find = Finder(threshold, knowledge, bundle)
    documents = chain(typed_documents(texts), read_files(files, column, report))
    links = tuple(link for reading in find(documents, total_size(files)) for link in reading.links)
    return Links(links, find.knowledge, tuple(unread), find.windows.skipped)


def choose(
    premise: str,
    alternatives: Sequence[str],
    *,
    ask: Literal["cause", "effect"],
    knowledge: str | Path | None = None,
    bundle: str | Path | None = None,
) -> Choice:
    """Pick the likeliest cause, or effect, of the premise."""
    return next(answers([typed_question(premise, alternatives, ask)], knowledge, bundle))


def choose_file(
    path: str | os.PathLike[str], *, knowledge: str | Path | None = None, bundle: str | Path | None = None
) -> list[Choice]:
    """Answer the questions of a COPA XML, JSON Lines or CSV file, in order."""
    return list(answers(file_questions(Path(path)), knowledge, bundle))
