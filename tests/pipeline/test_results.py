"""The program that records published scores, in a project with tiny models."""

import re
import shutil

import pandas as pd
import pytest

from clones import ROOT, error_of, stages_run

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


def test_a_departure_needs_a_name_and_the_code_must_be_committed(project):
    assert "--variant" in error_of(project.run(f"{PROGRAM} record evaluation.threshold=0.3", fails=True))
    (project.folder / "src/whychain/new.py").touch()
    assert "uncommitted" in error_of(project.run(f"{PROGRAM} record", fails=True))
    assert not (project.folder / "metrics/results.csv").exists()
