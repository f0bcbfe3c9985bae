"""A copy of the project that runs on tiny random models."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

ROOT = Path(__file__).parents[1]
COPIED = [
    "src",
    "stages",
    "dvc.yaml",
    "params.yaml",
    "Makefile",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
]
INPUTS = ["data/inputs/starter", "data/inputs/none"]


class Clone:
    """Its commands run with a home folder and a cache of their own, and with no Git identity."""

    def __init__(self, folder):
        self.folder = folder
        home = folder.with_name(f"{folder.name}-home")
        home.mkdir(exist_ok=True)
        self.cache = home / "cache"
        kept = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "WHYCHAIN_", "XDG_"))}
        self.environment = kept | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "src",
            "HOME": str(home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "WHYCHAIN_CACHE": str(self.cache),
            "DVC_SITE_CACHE_DIR": str(home / "dvc"),
            "DVC_NO_ANALYTICS": "1",
            "HF_HUB_OFFLINE": "1",
            "RAY_worker_niceness": "0",  # at Ray's default of 15, its workers starve beside the other tests
            "COLUMNS": "120",
        }

    @classmethod
    def create(cls, folder, encoder, language_model):
        for name in COPIED + INPUTS:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
        clone = cls(folder)
        (folder / "params.yaml").write_bytes(subprocess.check_output(["git", "show", "HEAD:params.yaml"], cwd=ROOT))
        tiny = {
            "encoders.minilm.name": encoder,
            "knowledge_sets.starter.embedder": encoder,
            "knowledge_sets.custom.embedder": encoder,
            "comet.base": language_model,
            "comet.learning_rate": 0.01,
            "comet.batch_size": 16,
            "comet.max_epochs": 3,
            "knowledge_sets.starter.comet_steps": 200,  # with fewer, every tail is empty
            "choice_sets.starter.epochs": 2,
            "eci_sets.starter.epochs": 2,
        }
        clone.set(tiny)
        return clone

    def copy(self, folder):
        shutil.copytree(self.folder, folder, symlinks=True)
        return Clone(folder)

    def set(self, values):
        yaml, path = YAML(), self.folder / "params.yaml"
        params = yaml.load(path)
        for key, value in values.items():
            *tables, name = key.split(".")
            table = params
            for part in tables:
                table = table[part]
            table[name] = value
        yaml.dump(params, path)

    def start(self, command, **environment):
        if command.startswith("dvc exp"):  # as with .venv active
            command = f". stages/identity.sh && {command}"
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, shell=True, cwd=self.folder, env=self.environment | environment, **options)

    def run(self, command, *, fails=False, **environment):
        process = self.start(command, **environment)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails, output
        return output

    def commit(self):
        self.run("git add --all && git -c user.name=test -c user.email=test@localhost commit --quiet -m change")

    def json(self, name):
        return json.loads((self.folder / name).read_bytes())

    def files(self, artifact):
        """The hashes of an artifact's files."""
        return self.json(f"data/{artifact}/artifact.json")["files"]


def stages_run(output):
    return re.findall(r"Running stage '(\S+)'", output)


def error_of(output):
    """The one message that a failed command ended with."""
    assert "Traceback" not in output, output
    assert output.count("error: ") == 1, output
    return output.partition("error: ")[2]
