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
from benchmarks.results.outcomes import Outcome, Unfinished, join_outcomes, read_outcome
from whychain import metrics
from whychain.errors import WhychainError
from whychain.models.settings import WORD_MODELS
from whychain.prepared import read_folds
from whychain.records import TASKS, TaskName

# A run that sets one of these has statistics of its own, which must not replace the default's.
KNOWLEDGE_KEYS = ("knowledge_sets.", "data_seed", "anchors.", "comet", "generation.", "retrieval.")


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

    def run(self, *, retrain: bool = False, unfinished: Unfinished | None = None) -> list[Result]:
        """Stages that DVC has run before are reused, except training if `retrain`.

        With `unfinished`, each fold is a run of its own, and is kept there as it ends.
        """
        outcomes = defaultdict(list)
        with clone_of(self.commit) as clone:
            for seed in self.seeds:
                if retrain or unfinished:
                    dvc(clone, *self.arguments(seed), *_before_training(clone))
                if retrain:
                    dvc(clone, "repro", "--force", "--single-item", "train")
                if not unfinished:
                    dvc(clone, *self.arguments(seed))
                params = YAML(typ="safe").load(clone / "params.yaml")
                tasks = [task for task in TASKS if params[task] != "none"]
                if unfinished and len(tasks) > 1:
                    raise WhychainError("--by-fold takes one task. Add choice=none or eci=none.")
                for task in tasks:
                    outcomes[task].append(
                        self._by_fold(clone, task, params, unfinished) if unfinished else read_outcome(clone, task)
                    )
            if not retrain and not any(setting.startswith(KNOWLEDGE_KEYS) for setting in self.settings):
                _keep_statistics(clone, params)
        return [
            Result(
                list(self._rows(task, found, params)),
                pd.concat([outcome.counts for outcome in found], keys=self.seeds, names=["seed"]),
            )
            for task, found in outcomes.items()
        ]

    def _by_fold(self, clone: Path, task: TaskName, params: dict, unfinished: Unfinished) -> Outcome:
        seed, folds = params["seed"], []
        for fold in range(1, len(read_folds(clone / "data/datasets" / task, params["split"])) + 1):
            if not (outcome := unfinished.get(seed, fold)):
                dvc(clone, *self.arguments(seed), "-S", f"only_fold={fold}", "-S", "final_fit=false")
                outcome = read_outcome(clone, task)
                unfinished.put(self.commit, seed, fold, outcome)
            folds.append(outcome)
        return join_outcomes(folds)

    def _rows(self, task: TaskName, outcomes: list[Outcome], params: dict) -> Iterator[Row]:
        counts = np.stack([outcome.counts.to_numpy() for outcome in outcomes])
        evaluation = params["evaluation"]
        bounds = metrics.intervals(counts, task, resamples=evaluation["resamples"], seed=evaluation["seed"])
        for metric, per_seed in metrics.scores(counts.sum(1), task).items():
            values = zip(("score", "low", "high"), (per_seed.mean(), *bounds[metric]), strict=True)
            yield {
                "dataset": params[task],
                "split": params["split"],
                "model": params["model"],
                "encoder": "" if params["model"] in WORD_MODELS else params["encoder"],
                "knowledge": params["knowledge"],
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


def _before_training(clone: Path) -> list[str]:
    """The stages that `train` reads. A row's commit may be older than some."""
    stages = YAML(typ="safe").load(clone / "dvc.yaml")["stages"]
    return [stage for stage in ("retrieve", "pretrain", "train_first") if stage in stages]


def _keep_statistics(clone: Path, params: dict) -> None:
    """What the graphs, COMET and retrieval reported, which main's own metrics hold only for the starter."""
    folder = METRICS / "recorded" / params["knowledge"]
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("ceg.json", "concepts.json", "comet.json"):
        shutil.copy(clone / "metrics" / name, folder)
    for task in TASKS:
        if params[task] != "none":
            shutil.copy(clone / "metrics" / task / "coverage.json", folder / f"coverage-{params[task]}.json")
