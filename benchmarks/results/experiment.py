"""Run `dvc exp run` in a clone of one commit, and turn what it measured into rows."""

import shlex
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from benchmarks.clone import clone_of, dvc, exp_run
from benchmarks.ledger import METRICS, Row
from whychain import metrics
from whychain.evaluation.scoring import read_predictions
from whychain.records import TaskName
from whychain.runs import read_run

TASKS: tuple[TaskName, ...] = ("choice", "eci")


class Outcome(NamedTuple):
    counts: pd.DataFrame  # per document
    folds: int
    seconds: float


class Result(NamedTuple):
    """Of one task."""

    rows: list[Row]  # one per metric
    counts: pd.DataFrame  # per seed and document


@dataclass(frozen=True)
class Experiment:
    commit: str
    settings: tuple[str, ...]  # KEY=VALUE
    seeds: tuple[int, ...]

    @classmethod
    def from_command(cls, commit: str, command: str) -> Self:
        words = [word for word in shlex.split(command) if "=" in word]
        seeds = tuple(int(word.removeprefix("seed=")) for word in words if word.startswith("seed="))
        return cls(commit, tuple(dict.fromkeys(word for word in words if not word.startswith("seed="))), seeds)

    def arguments(self, seed: int) -> list[str]:
        return exp_run(*self.settings, f"seed={seed}")

    def run(self, *, retrain: bool = False) -> list[Result]:
        """Stages that DVC has run before are reused, except training if `retrain`."""
        outcomes = defaultdict(list)
        with clone_of(self.commit) as clone:
            for seed in self.seeds:
                if retrain:
                    dvc(clone, *self.arguments(seed), "retrieve")
                    dvc(clone, "repro", "--force", "--single-item", "train")
                dvc(clone, *self.arguments(seed))
                params = YAML(typ="safe").load(clone / "params.yaml")
                for task in TASKS:
                    if params[task] != "none":
                        outcomes[task].append(_outcome(clone, task))
            if not retrain:
                _keep_statistics(clone, params)
        return [
            Result(
                list(self._rows(task, found, params)),
                pd.concat([outcome.counts for outcome in found], keys=self.seeds, names=["seed"]),
            )
            for task, found in outcomes.items()
        ]

    def _rows(self, task: TaskName, outcomes: list[Outcome], params: dict) -> Iterator[Row]:
        counts = np.stack([outcome.counts.to_numpy() for outcome in outcomes])
        evaluation = params["evaluation"]
        bounds = metrics.intervals(counts, task, resamples=evaluation["resamples"], seed=evaluation["seed"])
        for metric, per_seed in metrics.scores(counts.sum(1), task).items():
            values = zip(("score", "low", "high"), (per_seed.mean(), *bounds[metric]), strict=True)
            yield {
                "dataset": params[task],
                **{key: params[key] for key in ("split", "model", "encoder", "knowledge")},
                "variant": "",
                "extra_data": "",
                "metric": metric,
                **{name: f"{100 * value:.1f}" for name, value in values},
                "folds": str(outcomes[0].folds),
                "seeds": str(len(outcomes)),
                "minutes": f"{sum(outcome.seconds for outcome in outcomes) / 60:.1f}",
                "commit": self.commit,
                "command": " && ".join(shlex.join(["dvc", *self.arguments(seed)]) for seed in self.seeds),
            }


def _outcome(clone: Path, task: TaskName) -> Outcome:
    pairs = read_predictions(clone / "data/predictions" / task).drop_columns("explanation").to_pandas()
    return Outcome(metrics.count(pairs), pairs["fold"].nunique(), read_run(clone / "data/runs" / task).seconds)


def _keep_statistics(clone: Path, params: dict) -> None:
    """What the graphs, COMET and retrieval reported, which main's own metrics hold only for the starter."""
    folder = METRICS / "recorded" / params["knowledge"]
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("ceg.json", "concepts.json", "comet.json"):
        shutil.copy(clone / "metrics" / name, folder)
    for task in TASKS:
        if params[task] != "none":
            shutil.copy(clone / "metrics" / task / "coverage.json", folder / f"coverage-{params[task]}.json")
