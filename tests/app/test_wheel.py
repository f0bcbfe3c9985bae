"""The built wheel, from another folder. Its dependencies are those of this environment."""

import json
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from clones import ROOT, Clone, error_of, stages_run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    install = ["install", "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", folder / "site"]
    subprocess.run([sys.executable, "-m", "pip", *install, *folder.glob("*.whl")], check=True)
    return folder / "site"


def test_help_imports_no_torch_and_a_first_answer_no_transformers(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site))

    def run(*arguments):
        command = [sys.executable, "-X", "importtime", site / "bin/whychain", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return done.stdout, {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    printed, imported = run("identify", "--help")
    assert "--json" in printed
    assert "torch" not in imported
    printed, imported = run("identify", "--text", "Corrosion caused the leak.", "--json")
    assert json.loads(printed)["cause"]["text"] == "Corrosion"
    assert imported & {"torch", "transformers", "dvc"} == {"torch"}
    assert not list(tmp_path.iterdir())


def test_init_writes_this_pipeline_which_runs_where_git_knows_no_one(site, tmp_path):
    outside, project = Clone(tmp_path), Clone(tmp_path / "mine")
    outside.run(f"{site}/bin/whychain init mine", PYTHONPATH=str(site))
    files = project.run("git ls-files").split()
    assert {"dvc.yaml", "params.yaml", "stages/train.py", "data/inputs/esl/eci/manifest.yaml"} <= set(files)
    params = YAML(typ="safe").load(ROOT / "params.yaml")
    rows = {name for selector in ("knowledge", "choice", "eci") for name in params[f"{selector}_sets"]}
    assert {name.split("/")[2] for name in files if name.startswith("data/inputs/")} == rows - {"custom"}
    assert [name for name in files if (project.folder / name).read_bytes() != (ROOT / name).read_bytes()] == [
        "README.md"
    ]
    assert not [name for name in files if "custom" in name or "ready" in name]
    assert "extract" in stages_run(project.run("python -m dvc exp run -S seed=1 extract"))
    assert "not an empty folder" in error_of(outside.run(f"{site}/bin/whychain init mine", fails=True))
