"""`make difference`: is one run better than another? A paired bootstrap over documents. This is not a stage."""

import json

import pandas as pd

import project
from experiments import WORKSPACE, predictions_file, read
from whychain import metrics
from whychain.evaluation.settings import EvaluationSettings
from whychain.records import TASKS, TaskName

PAIR = ["document", "example", "pair", "text", "first", "second", "label"]


def scored_pairs(run: str, task: TaskName) -> pd.DataFrame:
    pairs = pd.read_parquet(predictions_file(run, task), columns=[*PAIR, "forward", "backward", "predicted"])
    return pairs.dropna(subset="label").sort_values(["example", "pair"], ignore_index=True)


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
