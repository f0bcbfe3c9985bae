"""The tables behind `dvc plots show`."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

from whychain.evaluation.scoring import DIGITS
from whychain.records import Link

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
