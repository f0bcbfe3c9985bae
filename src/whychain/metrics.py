"""From probabilities to decisions, counts, scores and intervals.

A frame of pairs has the columns `document`, `label`, `forward` and `backward`. A pair with no label counts nowhere.
"""

import numpy as np
import pandas as pd

from whychain.records import Link, TaskName

HEADLINE = {"choice": "accuracy", "eci": "f1"}
COUNTS = ["hits", "false_alarms", "misses", "directed", "right_direction"]


def decide(pairs: pd.DataFrame, task: TaskName, threshold: float) -> pd.DataFrame:
    """Add `probability` and `predicted`. A question's answer is its likeliest alternative, the first on a tie."""
    probability = (pairs["forward"] + pairs["backward"]).clip(upper=1)
    if task == "choice":
        linked = pairs.index.isin(probability.groupby(pairs["document"]).idxmax())
    else:
        linked = probability >= threshold
    direction = np.where(pairs["forward"] >= pairs["backward"], Link.FORWARD.value, Link.BACKWARD.value)
    return pairs.assign(probability=probability, predicted=np.where(linked, direction, Link.NONE.value))


def count(decided: pd.DataFrame) -> pd.DataFrame:
    """`COUNTS` per document. Hits ignore direction, which is judged apart on every pair whose label has one."""
    decided = decided[decided["label"].notna()]
    causal, linked = decided["label"] != Link.NONE, decided["predicted"] != Link.NONE
    directed = decided["label"].isin([Link.FORWARD, Link.BACKWARD])
    agrees = (decided["forward"] >= decided["backward"]) == (decided["label"] == Link.FORWARD)
    flags = [causal & linked, ~causal & linked, causal & ~linked, directed, directed & agrees]
    return pd.DataFrame(dict(zip(COUNTS, flags, strict=True))).groupby(decided["document"]).sum()


def scores(totals: np.ndarray, task: TaskName) -> dict[str, np.ndarray]:
    """Fractions from `COUNTS` summed over documents, on the last axis. A share of nothing is 0."""
    hits, false_alarms, misses, directed, right_direction = np.moveaxis(totals, -1, 0)
    if task == "choice":
        return {"accuracy": _share(hits, hits + misses)}
    return {
        "precision": _share(hits, hits + false_alarms),
        "recall": _share(hits, hits + misses),
        "f1": _share(2 * hits, 2 * hits + false_alarms + misses),
        "direction": _share(right_direction, directed),
    }


def pooled(counts: pd.DataFrame, task: TaskName) -> dict[str, float]:
    return {name: float(value) for name, value in scores(counts[COUNTS].to_numpy().sum(0), task).items()}


def intervals(counts: np.ndarray, task: TaskName, *, resamples: int, seed: int) -> dict[str, tuple[float, float]]:
    """95% bootstrap intervals over documents, of the mean over runs. `counts` is (runs, documents, `COUNTS`)."""
    return {name: _bounds(values) for name, values in _resampled(counts, task, resamples, seed).items()}


def difference(
    base: np.ndarray, other: np.ndarray, task: TaskName, *, resamples: int, seed: int
) -> tuple[float, float, float]:
    """The headline score of `other` less that of `base`, and its 95% interval by a paired bootstrap.

    Both are (runs, documents, `COUNTS`), with the same documents in the same order.
    """
    name = HEADLINE[task]
    before, after = (scores(counts.sum(1), task)[name].mean() for counts in (base, other))
    drawn = [_resampled(counts, task, resamples, seed)[name] for counts in (base, other)]  # one seed, the same draws
    return float(after - before), *_bounds(drawn[1] - drawn[0])


def _resampled(counts: np.ndarray, task: TaskName, resamples: int, seed: int) -> dict[str, np.ndarray]:
    """Each score's mean over runs, in each resample of the documents."""
    random, documents = np.random.default_rng(seed), counts.shape[1]
    totals = np.stack([counts[:, random.integers(documents, size=documents)].sum(1) for _ in range(resamples)])
    return {name: values.mean(1) for name, values in scores(totals, task).items()}


def _bounds(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.maximum(whole, 1)
