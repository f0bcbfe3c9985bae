"""Score a task's run: metrics, plots, and every prediction with its explanation."""

import pandas as pd

import project
from whychain.evaluation.plots import by_evidence, learning_curve, precision_recall
from whychain.evaluation.scoring import fold_scores, judge, summary, unseen_accuracy, write_predictions
from whychain.evaluation.settings import EvaluationSettings
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.records import TaskName
from whychain.runs import read_run
from whychain.storage import atomic, write_json


def main(params: project.Params, task: TaskName) -> None:
    settings, dataset = EvaluationSettings(**params["evaluation"]), project.DATASETS / task
    run = read_run(project.RUNS / task)
    examples, scored = read_examples(dataset), set(run.predictions["fold"].to_pylist())
    folds = [fold for fold in read_folds(dataset, params["split"]) if fold.name in scored]
    labels = read_labels(dataset, {name for fold in folds for name in fold.train + fold.score})
    judged = judge(run.predictions, examples, labels, task, settings.threshold)
    pairs = judged.drop_columns("explanation").to_pandas()
    unlabelled, pairs = pairs[pairs["label"].isna()], pairs[pairs["label"].notna()]

    write_predictions(project.PREDICTIONS / task, judged)
    tables = {
        "folds": fold_scores(pairs, task) if len(pairs) else pd.DataFrame(columns=["fold"]),
        "learning": learning_curve(run.curves),
        "precision_recall": precision_recall(pairs),
        "evidence": by_evidence(judged, task),
    }
    for name, table in tables.items():
        with atomic(project.METRICS / task / f"{name}.csv") as draft:
            table.to_csv(draft, index=False, lineterminator="\n")
    selectors = {"dataset": params[task]} | {key: params[key] for key in ("split", "model", "encoder", "knowledge")}
    if params["only_fold"]:
        selectors["only_fold"] = params["only_fold"]
    scores = summary(pairs, task, settings) if len(pairs) else {}
    if task == "choice":
        scores |= unseen_accuracy(pairs, folds, examples, labels)
    if len(unlabelled):
        scores["unlabelled"] = unlabelled["document"].nunique()
    write_json(project.METRICS / f"{task}.json", scores | selectors)


if __name__ == "__main__":
    project.run(main)
