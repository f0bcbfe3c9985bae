"""A table of pairs for a person to correct, which then trains as `eci=custom`."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from whychain.app.exports import as_text
from whychain.app.finding import Reading
from whychain.app.results import CausalLink
from whychain.corpora.tasks.sentences import OFFSETS
from whychain.errors import WhychainError
from whychain.records import Link
from whychain.storage import atomic

COLUMNS = ("text", "event1", "event2", "label", "probability", "hedged", "source", *OFFSETS)


@contextmanager
def review_table(path: Path) -> Iterator[Callable[[Reading], None]]:
    """Yield a function that adds a sentence's rows. Training needs the pairs that are not linked too."""
    if path.suffix.lower() != ".csv":
        raise WhychainError(f"{path}: the table is CSV. End its name with .csv.")
    if path.exists():
        raise WhychainError(f"{path} exists, and may hold corrections. Give another name, or delete it.")
    with atomic(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()

        def add(reading: Reading) -> None:
            writer.writerows([_row(link, linked=link in reading.links) for link in reading.links + reading.rejected])

        yield add


def _row(link: CausalLink, *, linked: bool) -> dict[str, object]:
    """An event is given by its words where they tell its place, since offsets are hard to correct by hand."""
    first, second = sorted((link.cause, link.effect), key=lambda event: event.start)
    cuts = [0, *(at - link.sentence_start for at in (first.start, first.end, second.start, second.end)), None]
    pieces = [
        re.sub(r"\s+", " ", unicodedata.normalize("NFC", link.sentence[start:end]))
        for start, end in zip(cuts, cuts[1:], strict=False)
    ]
    text = str(as_text("".join(pieces)))
    label = (Link.FORWARD if first is link.cause else Link.BACKWARD) if linked else Link.NONE
    row = {
        "text": text,
        "label": label,
        "probability": link.probability,
        "hedged": link.hedged,
        "source": as_text(link.document),
    }
    for name, place in (("event1", 1), ("event2", 3)):
        words, start = pieces[place], len(text) - len("".join(pieces[place:]))
        row[name] = words if as_text(words) == words else ""
        places = [found.start() for found in re.finditer(rf"(?<!\w)(?={re.escape(words)}(?!\w))", text)]
        if not row[name] or places != [start]:
            row |= {f"{name}_start": start, f"{name}_end": start + len(words)}
    return row
