import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn.metrics import precision_recall_fscore_support

from whychain import metrics
from whychain.evaluation.scoring import fold_scores


def frame(*rows):
    return pd.DataFrame(rows, columns=["document", "label", "forward", "backward"])


def score(pairs, task):
    return metrics.pooled(metrics.count(metrics.decide(pairs, task, 0.5)), task)


def test_eci_scores_equal_scikit_learns_and_are_pooled_over_folds():
    random = np.random.default_rng(0)
    labels = random.choice(["none", "none", "forward", "backward", "causal"], 300)
    pairs = frame(*((str(n // 7), label, *random.dirichlet([1, 1, 2])[:2]) for n, label in enumerate(labels)))
    linked = pairs["forward"] + pairs["backward"] >= 0.5
    found = score(pairs, "eci")
    expected = precision_recall_fscore_support(labels != "none", linked, average="binary")[:3]
    assert (found["precision"], found["recall"], found["f1"]) == pytest.approx(expected)
    folds = fold_scores(metrics.decide(pairs, "eci", 0.5).assign(fold=np.where(pairs.index < 70, "a", "b")), "eci")
    first = precision_recall_fscore_support(labels[:70] != "none", linked[:70], average="binary")[2]
    assert folds["f1"][0] == pytest.approx(first, abs=1e-4)
    assert metrics.pooled(folds, "eci") == found


def test_direction_is_judged_apart_and_only_where_the_label_has_one():
    pairs = frame(("d", "forward", 0.2, 0.7), ("d", "backward", 0.1, 0.2), ("d", "causal", 0.9, 0), ("d", "none", 0, 0))
    assert score(pairs, "eci") == pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8, "direction": 0.5})


def test_no_positives_at_all_score_zero():
    assert set(score(frame(("d", "none", 0.1, 0.1)), "eci").values()) == {0}


def test_a_question_gets_one_answer_even_on_a_tie():
    tie = [("q1", "none", 0.5, 0), ("q1", "forward", 0.5, 0)]
    three = [("q2", "none", 0.3, 0), ("q2", "forward", 0.4, 0), ("q2", "none", 0.3, 0)]
    assert score(frame(*tie, *three), "choice") == {"accuracy": 0.5}


def test_the_interval_of_an_accuracy_is_the_binomial_one():
    right = np.arange(500) < 350
    counts = np.stack([right, ~right, ~right, right, right], 1)[None].astype(int)
    found = metrics.intervals(counts, "choice", resamples=4000, seed=0)["accuracy"]
    assert found == pytest.approx(np.array(binom.interval(0.95, 500, 0.7)) / 500, abs=0.005)


def test_a_paired_difference_is_as_narrow_as_the_questions_on_which_the_runs_differ():
    base, other = (np.arange(500) < count for count in (350, 380))
    runs = [np.stack([right, ~right, ~right, right, right], 1)[None].astype(int) for right in (base, other)]
    gain, *bounds = metrics.difference(*runs, "choice", resamples=4000, seed=0)
    assert gain == pytest.approx(0.06)
    assert bounds == pytest.approx(np.array(binom.interval(0.95, 500, 0.06)) / 500, abs=0.003)
