"""The CSV files under metrics/ that the benchmarks keep."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pandas as pd

from benchmarks.clone import ROOT
from whychain.metrics import COUNTS
from whychain.storage import atomic

METRICS = ROOT / "metrics"
RESULTS = METRICS / "results.csv"
RUN = ("dataset", "split", "model", "encoder", "knowledge", "variant", "extra_data")  # the columns that name a run

Row = dict[str, str]


def percent(part: float, whole: float = 1) -> str:
    return f"{100 * part / whole:.1f}" if whole else ""


def counts_file(row: Row) -> Path:
    """A run's counts per seed and document, from which its scores and their differences follow."""
    return METRICS / "counts" / ("_".join(quote(row[key], safe="") for key in RUN).rstrip("_") + ".csv")


def read_counts(row: Row) -> np.ndarray:
    """(seeds, documents, counts), with the documents in the order of their names."""
    return np.stack([part[COUNTS].to_numpy() for _, part in pd.read_csv(counts_file(row)).groupby("seed")])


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
