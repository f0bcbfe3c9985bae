"""Score a task's run: metrics, plots, and every prediction with its explanation."""

import pandas as pd

import project
from whychain.evaluation.plots import learning_curve, precision_recall
from whychain.evaluation.scoring import fold_scores, judge, summary, write_predictions
from whychain.evaluation.settings import EvaluationSettings
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.records import TaskName
from whychain.runs import read_run
from whychain.storage import atomic, write_json


def main(params: project.Params, task: TaskName) -> None:
    settings, dataset = EvaluationSettings(**params["evaluation"]), project.DATASETS / task
    run = read_run(project.RUNS / task)
    labels = read_labels(dataset, {name for fold in read_folds(dataset, params["split"]) for name in fold.score})
    judged = judge(run.predictions, read_examples(dataset), labels, task, settings.threshold)
    pairs = judged.drop_columns("explanation").to_pandas()

    write_predictions(project.PREDICTIONS / task, judged)
    tables = {
        "folds": fold_scores(pairs, task) if len(pairs) else pd.DataFrame(columns=["fold"]),
        "learning": learning_curve(run.curves),
        "precision_recall": precision_recall(pairs),
    }
    for name, table in tables.items():
        with atomic(project.METRICS / task / f"{name}.csv") as draft:
            table.to_csv(draft, index=False, lineterminator="\n")
    selectors = {"dataset": params[task]} | {key: params[key] for key in ("split", "model", "encoder", "knowledge")}
    if params["only_fold"]:
        selectors["only_fold"] = params["only_fold"]
    write_json(project.METRICS / f"{task}.json", (summary(pairs, task, settings) if len(pairs) else {}) | selectors)


if __name__ == "__main__":
    project.run(main)
