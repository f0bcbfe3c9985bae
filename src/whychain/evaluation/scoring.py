"""Join a run's predictions with the labels, and score them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from whychain import metrics
from whychain.evaluation.settings import EvaluationSettings
from whychain.records import Example, Fold, Labels, Link, TaskName
from whychain.storage import open_artifact, write_artifact

KIND = "predictions"
FILE = "predictions.parquet"
DIGITS = 4
JUDGED = pa.schema(
    [
        *((name, pa.string()) for name in ("document", "text", "first", "second", "label", "predicted")),
        ("probability", pa.float64()),
    ]
)


def judge(
    predictions: pa.Table, examples: Sequence[Example], labels: Labels, task: TaskName, threshold: float
) -> pa.Table:
    """The predictions with the columns of `JUDGED` added."""
    by_id = {example.id: example for example in examples}
    pairs = predictions.drop_columns("explanation").to_pandas()
    rows = []
    for name, pair in zip(pairs["example"], pairs["pair"], strict=True):
        example = by_id[name]
        label = labels[name][pair] if labels[name] else None
        rows.append((example.document, example.text, *map(example.mention, example.pairs[pair]), label))
    decided = metrics.decide(pairs.join(pd.DataFrame(rows, columns=JUDGED.names[:5])), task, threshold)
    for field in JUDGED:
        predictions = predictions.append_column(
            field, pa.array(decided[field.name].tolist(), field.type, from_pandas=True)
        )
    return predictions


def summary(pairs: pd.DataFrame, task: TaskName, settings: EvaluationSettings) -> dict[str, float]:
    """The scores pooled over folds, and the headline score's 95% interval."""
    counts = metrics.count(pairs)
    bounds = metrics.intervals(counts.to_numpy()[None], task, resamples=settings.resamples, seed=settings.seed)
    low, high = bounds[metrics.HEADLINE[task]]
    return {
        name: round(value, DIGITS)
        for name, value in (metrics.pooled(counts, task) | {"low": low, "high": high}).items()
    }


def unseen_accuracy(
    pairs: pd.DataFrame, folds: Sequence[Fold], examples: Sequence[Example], labels: Labels
) -> dict[str, float]:
    """For choice, if some right pairs were also trained on as right: how many, and the accuracy without them."""
    right = {one.document: one.text.casefold() for one in examples if labels.get(one.id) == (Link.FORWARD,)}
    seen: set[str] = set()
    for fold in folds:
        taught = {right[name] for name in fold.train}
        seen.update(name for name in fold.score if right.get(name) in taught)
    if not seen:
        return {}
    accuracy = metrics.pooled(metrics.count(pairs[~pairs["document"].isin(seen)]), "choice")["accuracy"]
    return {"seen_in_training": len(seen), "accuracy_unseen": round(accuracy, DIGITS)}


def fold_scores(pairs: pd.DataFrame, task: TaskName) -> pd.DataFrame:
    """Each fold's scores and counts."""
    counts = {fold: metrics.count(rows) for fold, rows in pairs.groupby("fold", sort=False)}
    rows = [{"fold": fold, **metrics.pooled(part, task), **part.sum()} for fold, part in counts.items()]
    return pd.DataFrame(rows).round(DIGITS)


def write_predictions(folder: Path, judged: pa.Table) -> None:
    with write_artifact(folder, KIND) as draft:
        pq.write_table(judged, draft / FILE, compression="zstd")


def read_predictions(folder: Path) -> pa.Table:
    open_artifact(folder, KIND)
    return pq.read_table(folder / FILE)
