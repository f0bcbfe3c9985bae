"""The commands of the README, with the real DVC."""

import json
import re
import shutil

import pandas as pd
import pytest
from sklearn.metrics import f1_score

from clones import Clone, error_of, stages_run

DIFFERENCE = "python stages/difference.py HEAD"


def test_a_first_run_ends_with_the_scores_and_an_explanation_for_each_task(built):
    ending = built.first_run.rpartition("Running stage")[2]
    assert f"accuracy {built.json('metrics/choice.json')['accuracy']:.1%}" in ending
    assert f"f1 {built.json('metrics/eci.json')['f1']:.1%}" in ending
    assert ending.count("direct rule, strength") == 2


def test_task_data_is_read_before_anything_is_trained(built):
    order = stages_run(built.first_run)
    assert max(order.index("prepare@choice"), order.index("prepare@eci")) < order.index("train_comet")


def test_the_metrics_are_those_of_the_stored_predictions(built):
    eci = pd.read_parquet(built.folder / "data/predictions/eci/predictions.parquet")
    expected = f1_score(eci["label"] != "none", eci["forward"] + eci["backward"] >= 0.5)
    assert built.json("metrics/eci.json")["f1"] == pytest.approx(expected, abs=1e-4)
    choice = pd.read_parquet(built.folder / "data/predictions/choice/predictions.parquet")
    answers = choice.sort_values("forward").groupby("document").last()
    assert built.json("metrics/choice.json")["accuracy"] == pytest.approx(
        (answers["label"] == "forward").mean(), abs=1e-4
    )
    assert all(len(explanation["chains"]) for explanation in eci["explanation"])


def test_a_second_repro_runs_nothing(clone):
    assert "Data and pipelines are up to date" in clone.run("dvc repro")


def test_another_model_reruns_only_training_and_shows_in_the_diff_the_plots_and_the_table(clone):
    (clone.folder / "dvc.lock").write_text((clone.folder / "dvc.lock").read_text() + "\n")  # a first run changes it
    ran = stages_run(clone.run("dvc exp run --name other -S model=lsin"))
    assert sorted(ran) == ["check", "evaluate@choice", "evaluate@eci", "train@choice", "train@eci"]

    diff = json.loads(clone.run("dvc metrics diff --all --json"))
    for task, score in (("choice", "accuracy"), ("eci", "f1")):
        changes = diff[f"metrics/{task}.json"]
        assert changes["model"] == {"old": "excar", "new": "lsin"}
        assert changes[score]["new"] == clone.json(f"metrics/{task}.json")[score]

    assert "WARNING" not in clone.run("dvc plots show")
    page = (clone.folder / "dvc_plots/index.html").read_text()
    assert all(f"{task}: {plot}" in page for task in ("choice", "eci") for plot in ("learning curve", "precision and"))

    accuracy, f1 = 100 * clone.json("metrics/choice.json")["accuracy"], 100 * clone.json("metrics/eci.json")["f1"]
    assert re.search(rf"other +lsin +{accuracy:.1f} +{f1:.1f}", clone.run("python stages/compare.py"))

    old = 100 * diff["metrics/eci.json"]["f1"]["old"]
    found = re.search(
        r"eci: f1 (\S+) -> (\S+), (\S+) \(95% interval (\S+) to (\S+)\)", clone.run(f"{DIFFERENCE} other")
    )
    before, after, gain, low, high = map(float, found.groups())
    assert [before, after, gain] == pytest.approx([old, f1, f1 - old], abs=0.07)
    assert low <= gain <= high
    assert 'of "unknown"' in error_of(clone.run(f"{DIFFERENCE} unknown", fails=True))

    clone.run("python stages/sheet.py HEAD other")
    assert set(pd.read_csv(clone.folder / "data/sheets/choice-key.csv")["run"]) == {"HEAD", "other"}
    assert "may hold ratings" in error_of(clone.run("python stages/sheet.py HEAD", fails=True))


def test_temp_and_queue_run_their_own_copy_of_the_code_and_leave_the_workspace(clone):
    telling = clone.folder / "src/whychain/evaluation/scoring.py"
    telling.write_text(telling.read_text().replace("DIGITS = 4", "DIGITS = 1"))
    clone.run("dvc exp run --queue --name queued -S evaluation.threshold=0.01")
    clone.run("git checkout src")
    clone.run("dvc exp run --temp --name temporary -S evaluation.threshold=0.01")
    clone.run("dvc exp run --run-all")
    assert clone.run("git status --porcelain") == ""
    found = {}
    for name in ("queued", "temporary"):
        ref = clone.run(f"git for-each-ref --format='%(objectname)' 'refs/exps/*/*/{name}'").strip()
        found[name] = json.loads(clone.run(f"git show {ref}:metrics/eci.json"))
    assert found["temporary"]["recall"] == 1
    assert found["queued"]["f1"] == round(found["temporary"]["f1"], 1) != found["temporary"]["f1"]


def test_a_mistyped_selector_lists_the_choices_and_deletes_nothing(clone):
    output = clone.run("dvc exp run -S knowledge=pubic", fails=True)
    assert '"knowledge" is "pubic"; expected "starter", "public", "zh" or "custom"' in error_of(output)
    assert (clone.folder / "data/events/artifact.json").exists()


def test_other_task_data_reruns_that_tasks_stages_alone(clone):
    ran = stages_run(clone.run("dvc exp run -S choice=none"))
    assert [stage for stage in ran if not stage.endswith("@choice")] == ["check", "pretrain"]
    assert clone.json("metrics/choice.json")["dataset"] == "none"


def test_another_data_set_is_trained_on_first_once_for_all_seeds(clone):
    rows = [f"A storm{n} left a flood{n} near town{n},storm{n},flood{n},{n % 2}" for n in range(20)]
    (clone.folder / "data/inputs/custom/eci").mkdir(parents=True)
    (clone.folder / "data/inputs/custom/eci/other.csv").write_text("\n".join(["text,event1,event2,label", *rows]))
    before = clone.files("bundles/eci")
    output = clone.run("dvc exp run -S first.eci=custom")
    assert stages_run(output) == ["check", "train_first@eci", "train@eci", "evaluate@eci"]
    assert "Trained on 20 items of custom, without 0 near copies" in output
    assert clone.files("bundles/eci") != before
    assert stages_run(clone.run("dvc exp run -S seed=1 train_first")) == ["check"]


def test_validation_reads_no_test_label(clone):
    clone.set({"split": "validation"})
    stages = "python stages/train.py eci && python stages/evaluate.py eci"
    clone.run(stages)
    before = [clone.json("metrics/eci.json"), clone.files("predictions/eci"), clone.files("bundles/eci")]

    path = clone.folder / "data/inputs/starter/eci/pairs.csv"
    table = pd.read_csv(path)
    scored = set(pd.read_parquet(clone.folder / "data/predictions/eci/predictions.parquet")["text"])
    assert scored == set(table.query("split == 'validation'")["text"])
    flipped = table["label"].map({"none": "forward", "forward": "none", "backward": "none"})
    table.assign(label=flipped.where(table["split"] == "test", table["label"])).to_csv(path, index=False)
    labels = clone.files("datasets/eci")
    clone.run(f"python stages/prepare.py eci && {stages}")
    assert clone.files("datasets/eci") != labels
    assert [clone.json("metrics/eci.json"), clone.files("predictions/eci"), clone.files("bundles/eci")] == before


def test_custom_data_is_checked_first_and_runs_with_no_concepts(clone):
    assert "-C data/inputs/custom" in error_of(clone.run("dvc exp run --temp -S eci=custom", fails=True))
    custom = clone.folder / "data/inputs/custom"
    for task in ("choice", "eci"):
        shutil.copytree(clone.folder / "data/inputs/starter" / task, custom / task)
    (custom / "knowledge").mkdir()
    (custom / "knowledge/notes.txt").write_text("The streets flooded because the river burst its banks.")
    (custom / "knowledge/pairs.csv").write_text("Cause;Effect\nthe streets flooded;the shops closed\n")
    (custom / "eci/more.csv").write_text("split,text,event1,event2,label\ntrain,Rain fell.,Rain,fell,7\n")
    command = "dvc exp run -S knowledge=custom -S choice=custom -S eci=custom -S model=lsin"
    output = clone.run(command, fails=True)
    assert re.search('more.csv, row 2: "label" is "7"', error_of(output))
    assert not [stage for stage in stages_run(output) if stage.startswith("train")]

    (custom / "eci/more.csv").unlink()
    clone.run(f"{command} prepare evaluate@eci")
    assert clone.json("metrics/ceg.json")["edges"] == 2
    assert clone.json("metrics/eci.json")["dataset"] == "custom"
    assert "data/inputs/custom" not in clone.run("git log --all --name-only --format=")


def test_changing_the_engine_invalidates_no_result(clone):
    clone.set({"engine": "ray", "ray.cpus_per_worker": 2})
    assert stages_run(clone.run("dvc repro")) == ["check"]


def test_after_a_push_a_fresh_clone_pulls_everything_and_has_nothing_to_run(clone, tmp_path):
    clone.run(f"dvc remote add --default store {tmp_path / 'remote'} && dvc push")
    clone.commit()
    clone.run(f"git clone --quiet . {tmp_path / 'fresh'}")
    fresh = Clone(tmp_path / "fresh")
    fresh.run("dvc pull")
    assert "Data and pipelines are up to date" in fresh.run("dvc repro")
    assert fresh.files("bundles/eci") == clone.files("bundles/eci")
