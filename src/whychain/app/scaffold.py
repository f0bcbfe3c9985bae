"""A new DVC project, copied from the pipeline's own files."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from whychain.errors import WhychainError

PACKAGE = Path(__file__).parents[1]
COPIED = (
    "dvc.yaml",
    "params.yaml",
    "stages",
    "data/inputs",
    ".gitignore",
    ".dvcignore",
    ".dvc/config",
    ".dvc/.gitignore",
)
# The pipeline reads none of these. `custom` is the private data of whoever owns a checkout.
LEFT_OUT = shutil.ignore_patterns("__pycache__", "app", "ready", "ready.py", "project", "custom", "ckbc-test")
README = """# A whychain project

With the environment that holds whychain active:

```sh
dvc repro                      # every stage, on the starter data
python stages/report.py        # the scores, and an explained prediction
dvc exp run -S model=lsin
dvc metrics diff
```

params.yaml holds the settings, and src/ the code that the stages run. Your own files go in
data/inputs/custom/knowledge/, choice/ or eci/, which Git ignores. To train on corrected tables, and use the model:

```sh
dvc exp run -S eci=custom
whychain identify reports/ --bundle .
```

whychain's docs/ describe every key and format.
"""


def project_files() -> Path:
    """A wheel carries them within the package. In a checkout they are the repository's."""
    return PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def init_project(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WhychainError(f"{folder} exists, and is not an empty folder. Give a new name.")
    if not shutil.which("git"):
        raise WhychainError("A DVC project needs Git, which is not on the PATH. Install it.")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch) / "project"
        shutil.copytree(PACKAGE, draft / "src/whychain", ignore=LEFT_OUT)
        for name in COPIED:
            source, target = project_files() / name, draft / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copytree(source, target, ignore=LEFT_OUT) if source.is_dir() else shutil.copy(source, target)
        (draft / "README.md").write_text(README, encoding="utf-8")
        _commit(draft)
        shutil.copytree(draft, folder, dirs_exist_ok=True)


def _commit(folder: Path) -> None:
    """`dvc exp run` stashes, which needs a committer. If Git knows none, the project names one, but no author."""

    def git(*arguments: str, check: bool = True) -> str:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True)
        if check and done.returncode:
            raise WhychainError(f"Git could not make the project: {done.stderr.strip()}")
        return done.stdout.strip()

    git("init")
    if not all(git("config", key, check=False) for key in ("user.name", "user.email")):
        git("config", "committer.name", "whychain")
        git("config", "committer.email", "whychain@localhost")
    git("add", "--all")
    git("commit", "--no-gpg-sign", "--author=whychain <whychain@localhost>", "--message=Start a whychain project")
