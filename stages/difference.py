"""`make difference`: is one run better than another? A paired bootstrap over documents. This is not a stage."""

import io
import json

import dvc.api
import pandas as pd
from dvc.exceptions import DvcException
from scmrepo.exceptions import SCMError

import project
from whychain import metrics
from whychain.errors import WhychainError
from whychain.evaluation.scoring import FILE
from whychain.evaluation.settings import EvaluationSettings
from whychain.records import TaskName

WORKSPACE = "workspace"
PAIR = ["document", "example", "pair", "text", "first", "second", "label"]
TASKS: tuple[TaskName, ...] = ("choice", "eci")


def read(run: str, path: str) -> bytes:
    try:
        return dvc.api.read(path, rev=None if run == WORKSPACE else run, mode="rb")
    except (DvcException, SCMError, FileNotFoundError) as error:
        raise WhychainError(
            f'Could not read {path} of "{run}": {error}\n'
            "Give a name from `make compare`, or a commit, whose outputs are in DVC's cache or remote."
        ) from error


def scored_pairs(run: str, task: TaskName) -> pd.DataFrame:
    file = io.BytesIO(read(run, f"{project.PREDICTIONS}/{task}/{FILE}"))
    pairs = pd.read_parquet(file, columns=[*PAIR, "forward", "backward", "predicted"])
    return pairs.sort_values(["example", "pair"], ignore_index=True)


def main(params: project.Params, base: str = "HEAD", other: str = WORKSPACE) -> None:
    settings = EvaluationSettings(**params["evaluation"])
    for task in TASKS:
        runs = [scored_pairs(run, task) for run in (base, other)]
        if runs[0].empty and runs[1].empty:
            continue
        if not runs[0][PAIR].equals(runs[1][PAIR]):
            found = [json.loads(read(run, f"{project.METRICS}/{task}.json")) for run in (base, other)]
            data = " and ".join(f"{one['dataset']} {one['split']}" for one in found)
            print(f"{task}: not compared, because the runs scored different pairs or labels ({data})")
            continue
        name, counts = metrics.HEADLINE[task], [metrics.count(pairs) for pairs in runs]
        before, after = (100 * metrics.pooled(part, task)[name] for part in counts)
        arrays = [part.to_numpy()[None] for part in counts]
        change = metrics.difference(arrays[0], arrays[1], task, resamples=settings.resamples, seed=settings.seed)
        gain, low, high = (100 * value for value in change)
        print(f"{task}: {name} {before:.1f} -> {after:.1f}, {gain:+.1f} (95% interval {low:+.1f} to {high:+.1f})")


if __name__ == "__main__":
    project.run(main)
