"""The tables behind `dvc plots show`."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.metrics import precision_recall_curve

from whychain import metrics
from whychain.evaluation.scoring import DIGITS
from whychain.records import Link, TaskName

MOST_POINTS = 100


def learning_curve(curves: list[dict[str, Any]]) -> pd.DataFrame:
    """Each epoch's mean over the folds. The validation columns are empty if no fold watched anything."""
    columns = ["epoch", "train_loss", "validation_loss", "validation_score"]
    frame = pd.DataFrame(curves, columns=columns).astype(dict.fromkeys(columns[1:], float))
    return frame.groupby("epoch", as_index=False).mean().round(DIGITS)


def precision_recall(pairs: pd.DataFrame) -> pd.DataFrame:
    """Over all pairs, ranked by probability. For choice, the right alternatives are the positives."""
    causal = pairs["label"] != Link.NONE
    if not causal.any():
        return pd.DataFrame(columns=["recall", "precision", "threshold"])
    precision, recall, thresholds = precision_recall_curve(causal, pairs["probability"])
    curve = pd.DataFrame({"recall": recall[:-1], "precision": precision[:-1], "threshold": thresholds})
    return curve.iloc[np.unique(np.linspace(0, len(curve) - 1, MOST_POINTS).astype(int))[::-1]].round(DIGITS)


def by_evidence(judged: pa.Table, task: TaskName) -> pd.DataFrame:
    """ExCAR's Figure 4: the score by the number of evidence events that the model read for a question or a pair."""
    pairs = judged.drop_columns("explanation").to_pandas()
    pairs["read"] = [
        {rule["effect"] for chain in explanation["chains"] for rule in chain["rules"][:-1]}
        for explanation in judged["explanation"].to_pylist()
    ]
    pairs, name = pairs[pairs["label"].notna()], metrics.HEADLINE[task]
    if task == "choice":
        counts = pairs["document"].map(
            {key: len(set().union(*read)) for key, read in pairs.groupby("document")["read"]}
        )
    else:
        counts = pairs["read"].map(len)
    rows = [
        (
            count,
            part["document"].nunique() if task == "choice" else len(part),
            metrics.pooled(metrics.count(part), task)[name],
        )
        for count, part in pairs.groupby(counts)
    ]
    return pd.DataFrame(rows, columns=["events", "items", name]).round(DIGITS)
