"""What training measured, on disk: each fold's predictions and learning curve."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from whychain.explanations import PREDICTIONS, Prediction
from whychain.storage import open_artifact, write_artifact

KIND = "run"
FILE = "predictions.parquet"


class Run(NamedTuple):
    predictions: pa.Table
    curves: list[dict[str, Any]]  # one row per fold and epoch
    seconds: float  # spent training and predicting


def fold_run(fold: str, predictions: Sequence[Prediction], curve: Sequence[dict[str, Any]], seconds: float) -> Run:
    table = pa.Table.from_pylist([{"fold": fold, **prediction._asdict()} for prediction in predictions], PREDICTIONS)
    return Run(table, [{"fold": fold, **epoch} for epoch in curve], seconds)


def join_runs(runs: Sequence[Run]) -> Run:
    table = pa.concat_tables([PREDICTIONS.empty_table(), *(run.predictions for run in runs)])
    return Run(table, [epoch for run in runs for epoch in run.curves], sum(run.seconds for run in runs))


def write_run(folder: Path, run: Run) -> None:
    with write_artifact(folder, KIND, {"curves": run.curves, "seconds": round(run.seconds, 1)}) as draft:
        pq.write_table(run.predictions, draft / FILE, compression="zstd")


def read_run(folder: Path) -> Run:
    details = open_artifact(folder, KIND)
    return Run(pq.read_table(folder / FILE, schema=PREDICTIONS), details["curves"], details["seconds"])
