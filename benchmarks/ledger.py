"""The CSV files under metrics/ that the benchmarks keep."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks.clone import ROOT
from whychain.storage import atomic

METRICS = ROOT / "metrics"
RESULTS = METRICS / "results.csv"

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def put_rows(path: Path, new: Sequence[Mapping[str, object]], identity: Sequence[str]) -> None:
    """A new row takes the place of the one that agrees with it on the `identity` columns, or else goes last."""
    rows = {tuple(str(row[key]) for key in identity): row for row in [*read_rows(path), *new]}
    with atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(new[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows.values())
