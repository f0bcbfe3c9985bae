"""COMET's training and held-out triples on disk. Kept apart, so that new text or pairs do not retrain it."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow.parquet as pq

from whychain.records import TRIPLES, Triple
from whychain.storage import open_artifact, write_artifact, write_rows

KIND = "comet triples"
FILES = ("training.parquet", "held_out.parquet")


def write_triples(folder: Path, training: Iterable[Triple], held_out: Iterable[Triple]) -> None:
    with write_artifact(folder, KIND) as draft:
        for name, triples in zip(FILES, (training, held_out), strict=True):
            write_rows(draft / name, [triple._asdict() for triple in triples], TRIPLES)


def read_triples(folder: Path) -> tuple[list[Triple], list[Triple]]:
    open_artifact(folder, KIND)
    training, held_out = ([Triple(**row) for row in pq.read_table(folder / name).to_pylist()] for name in FILES)
    return training, held_out
