"""What the committed project must hold."""

import json

import pytest
from ruamel.yaml import YAML

from benchmarks.tables import rendered_docs
from clones import ROOT, Clone, stages_run
from code_dependencies import imported_files

STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    """The last commit, whatever experiment the workspace holds."""
    clone = Clone(tmp_path_factory.mktemp("head") / "project")
    clone.folder.mkdir()
    clone.run(f"git -c safe.directory='*' clone --quiet '{ROOT}' .")
    return clone


def test_the_commit_holds_the_default_params_with_their_metrics(head):
    params = YAML(typ="safe").load(head.folder / "params.yaml")
    shared = {"model": "excar", "encoder": "minilm", "knowledge": "starter", "split": "test"}
    assert params.items() >= (shared | {"choice": "starter", "eci": "starter", "engine": "local"}).items()
    for task in ("choice", "eci"):
        assert head.json(f"metrics/{task}.json").items() >= (shared | {"dataset": "starter"}).items()


def test_the_lock_is_that_of_the_committed_code_params_inputs_and_metrics(head):
    """If this fails, run `dvc repro` with the default params and commit dvc.lock and metrics/."""
    assert stages_run(head.run("dvc repro --dry --allow-missing")) == []
    for changes in json.loads(head.run("dvc status --json")).values():
        states = {path: state for change in changes for part in change.values() for path, state in part.items()}
        assert all(path.startswith("data/") or state == "not in cache" for path, state in states.items()), states


def test_the_starter_is_large_enough_and_gets_evidence(head):
    assert head.json("metrics/ceg.json")["pairs"] >= 500
    assert head.json("metrics/concepts.json")["triples"] >= 1000
    for task in ("choice", "eci"):
        assert head.json(f"metrics/{task}/coverage.json")["pairs_with_evidence"] >= 0.5


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_depends_on_the_code_that_it_imports_and_on_no_other(name):
    listed = [path for path in STAGES[name].get("do", STAGES[name])["deps"] if not path.startswith("data/")]
    imported = imported_files(f"stages/{name}.py")

    def covers(path, file):
        return file == path or file.startswith(f"{path}/")

    assert [file for file in sorted(imported) if not any(covers(path, file) for path in listed)] == []
    assert [path for path in listed if not any(covers(path, file) for file in imported)] == []


def test_the_docs_tables_are_those_of_the_recorded_figures():
    """If this fails, run `python -m benchmarks.results render`."""
    assert [path.name for path, text in rendered_docs() if text != path.read_text(encoding="utf-8")] == []
