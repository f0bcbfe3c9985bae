"""A throwaway clone of one commit, in which DVC can run without touching the workspace."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from whychain.errors import WhychainError

ROOT = Path(__file__).resolve().parents[1]
PIPELINE = ("src", "stages", "dvc.yaml", "data/inputs")
COMMITTER = {"GIT_COMMITTER_NAME": "whychain", "GIT_COMMITTER_EMAIL": "whychain@localhost"}  # of DVC's stashes


def head_commit() -> str:
    if _git("status", "--porcelain", "--", *PIPELINE):
        raise WhychainError("The code has uncommitted changes. A figure holds for a commit, so commit them first.")
    return short_commit("HEAD")


def short_commit(name: str) -> str:
    return _git("rev-parse", "--verify", "--short=10", f"{name}^{{commit}}")


@contextmanager
def clone_of(commit: str) -> Iterator[Path]:
    """The clone shares this repository's DVC cache, so no stage is run twice on the same inputs."""
    with tempfile.TemporaryDirectory() as name:
        clone = Path(name)
        _git("clone", "--quiet", "--no-checkout", str(ROOT), name)
        _git("checkout", "--quiet", "-B", "frozen", commit, folder=clone)
        dvc(clone, "cache", "dir", "--local", str(ROOT / ".dvc/cache"))
        yield clone


def dvc(clone: Path, *arguments: str) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | COMMITTER | {"PATH": path}
    subprocess.run([sys.executable, "-m", "dvc", *arguments], cwd=clone, env=environment, check=True)


def exp_run(*settings: str) -> list[str]:
    """DVC's arguments for an experiment with these KEY=VALUE settings."""
    return ["exp", "run", *(word for setting in settings for word in ("-S", setting))]


def _git(*arguments: str, folder: Path = ROOT) -> str:
    return subprocess.run(["git", *arguments], cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
