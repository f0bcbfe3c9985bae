"""The program that records published scores, in a project with tiny models."""

import re
import shutil

import pandas as pd
import pytest

from benchmarks.results import experiment, outcomes
from clones import ROOT, error_of, stages_run
from whychain.metrics import COUNTS

PROGRAM = "python -m benchmarks.results"


@pytest.fixture
def project(clone):
    shutil.copytree(ROOT / "benchmarks", clone.folder / "benchmarks")
    (clone.folder / "README.md").write_text("Before.\n<!-- table: starter -->\nstale\n<!-- end -->\nAfter.\n")
    return clone


def test_a_recorded_row_is_the_runs_score_shows_in_the_docs_and_is_checked_by_training_afresh(project):
    project.run(f"{PROGRAM} record final_fit=true")
    path = project.folder / "metrics/results.csv"
    rows = pd.read_csv(path).set_index("metric")
    for task, metric in (("choice", "accuracy"), ("eci", "f1")):
        found = project.json(f"metrics/{task}.json")
        expected = [100 * found[key] for key in (metric, "low", "high")]
        assert rows.loc[metric, ["score", "low", "high"]].tolist() == pytest.approx(expected, abs=0.06)
    assert set(rows["command"]) == {"dvc exp run -S final_fit=true -S seed=0"}
    readme = (project.folder / "README.md").read_text()
    assert re.fullmatch(rf"Before\.\n.*\| {rows.loc['f1', 'score']} \(.*\nAfter\.\n", readme, re.DOTALL)
    assert "stale" not in readme

    score = rows.loc["accuracy", "score"]
    rows.assign(score=rows["score"] + 2).reset_index().to_csv(path, index=False)
    output = project.run(f"{PROGRAM} check 2", fails=True)
    assert "train@choice" in stages_run(output)
    assert f"now {score}: DOES NOT HOLD" in output


def test_a_run_by_fold_keeps_its_finished_folds_and_runs_only_the_rest(tmp_path, monkeypatch):
    counts = pd.DataFrame([[n] * len(COUNTS) for n in (1, 2, 3)], pd.Index(["b", "007", "a"], name="document"), COUNTS)
    run = []

    def dvc(_, *arguments):
        run.append(int(re.search(r"only_fold=(\d)", " ".join(arguments))[1]))
        if run == [1, 2]:
            raise KeyboardInterrupt

    monkeypatch.setattr(outcomes, "METRICS", tmp_path)
    monkeypatch.setattr(experiment, "dvc", dvc)
    monkeypatch.setattr(experiment, "read_folds", lambda *_: "abc")
    monkeypatch.setattr(experiment, "read_outcome", lambda *_: outcomes.Outcome(counts.iloc[[run[-1] - 1]], 1, 10))
    by_fold, params = experiment.Experiment("abc123", ("eci=ctb",), (0,))._by_fold, {"seed": 0, "split": "test"}
    with pytest.raises(KeyboardInterrupt):
        by_fold(tmp_path, "eci", params, outcomes.Unfinished(["eci=ctb"]))
    assert [outcomes.Unfinished([setting]).commit() for setting in ("eci=ctb", "eci=esl")] == ["abc123", None]
    whole = by_fold(tmp_path, "eci", params, outcomes.Unfinished(["eci=ctb"]))
    assert (run, whole.folds, whole.seconds) == ([1, 2, 2, 3], 3, 30)
    pd.testing.assert_frame_equal(whole.counts, counts.sort_index())


def test_a_departure_needs_a_name_and_the_code_must_be_committed(project):
    assert "--variant" in error_of(project.run(f"{PROGRAM} record evaluation.threshold=0.3", fails=True))
    assert "--extra-data" in error_of(project.run(f"{PROGRAM} record first.eci=esl", fails=True))
    (project.folder / "src/whychain/new.py").touch()
    assert "uncommitted" in error_of(project.run(f"{PROGRAM} record", fails=True))
    assert not (project.folder / "metrics/results.csv").exists()
