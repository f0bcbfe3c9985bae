"""What one `dvc exp run` measured, and the file that keeps the finished folds of a long run until its last."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import pandas as pd

from benchmarks.ledger import METRICS
from whychain import metrics
from whychain.evaluation.scoring import read_predictions
from whychain.records import TaskName
from whychain.runs import read_run
from whychain.storage import atomic


class Outcome(NamedTuple):
    counts: pd.DataFrame  # per document
    folds: int
    seconds: float


def read_outcome(clone: Path, task: TaskName) -> Outcome:
    pairs = read_predictions(clone / "data/predictions" / task).drop_columns("explanation").to_pandas()
    return Outcome(metrics.count(pairs), pairs["fold"].nunique(), read_run(clone / "data/runs" / task).seconds)


def join_outcomes(folds: Sequence[Outcome]) -> Outcome:
    counts = pd.concat([fold.counts for fold in folds]).sort_index()
    return Outcome(counts, sum(fold.folds for fold in folds), sum(fold.seconds for fold in folds))


class Unfinished:
    """One line of JSON per finished fold, under metrics/unfinished. Commit it, and the run can go on anywhere."""

    def __init__(self, settings: Sequence[str]) -> None:
        self.path = METRICS / "unfinished" / f"{quote(','.join(sorted(settings)), safe=',=') or 'default'}.jsonl"

    def _lines(self) -> list[dict]:
        return [json.loads(line) for line in self.path.read_bytes().splitlines()] if self.path.exists() else []

    def commit(self) -> str | None:
        """All folds of a row are run at the commit of its first."""
        return next((line["commit"] for line in self._lines()), None)

    def get(self, seed: int, fold: int) -> Outcome | None:
        for line in self._lines():
            if (line["seed"], line["fold"]) == (seed, fold):
                counts = pd.DataFrame.from_dict(line["counts"], orient="index", columns=metrics.COUNTS)
                return Outcome(counts.rename_axis("document"), 1, line["seconds"])
        return None

    def put(self, commit: str, seed: int, fold: int, outcome: Outcome) -> None:
        counts = dict(zip(outcome.counts.index, outcome.counts.to_numpy().tolist(), strict=True))
        new = {"commit": commit, "seed": seed, "fold": fold, "seconds": outcome.seconds, "counts": counts}
        with atomic(self.path) as draft:
            draft.write_text("".join(json.dumps(line) + "\n" for line in [*self._lines(), new]), encoding="utf-8")
