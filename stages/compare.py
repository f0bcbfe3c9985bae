"""`make compare`: the workspace and this commit's experiments as one narrow table. This is not a stage."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

import project
from whychain.metrics import HEADLINE

SELECTORS = ("model", "encoder", "knowledge", "choice", "eci", "split")


def flatten(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for name, part in value.items():
            yield from flatten(part, f"{key}.{name}" if key else name)
    else:
        yield key, value


def revisions() -> Iterator[dict[str, Any]]:
    """The workspace, the commit, then its experiments, as DVC describes them."""
    shown = subprocess.run([sys.executable, "-m", "dvc", "exp", "show", "--json"], stdout=subprocess.PIPE, check=True)
    for base in json.loads(shown.stdout):
        yield base
        yield from (experiment["revs"][0] for experiment in reversed(base.get("experiments") or []))


def tracked(revision: dict[str, Any], kind: str, file: str) -> dict[str, Any]:
    return dict(flatten((revision.get("data") or {}).get(kind, {}).get(file, {}).get("data") or {}))


def score(revision: dict[str, Any], task: str, params: dict[str, Any]) -> str:
    """Empty if the task was skipped, or if its metrics are those of other selectors, as in a queued experiment."""
    found = tracked(revision, "metrics", f"metrics/{task}.json")
    expected = {"dataset": params.get(task)} | {key: params.get(key) for key in SELECTORS if key not in HEADLINE}
    if HEADLINE[task] not in found or any(found.get(key) != value for key, value in expected.items()):
        return ""
    return f"{100 * found[HEADLINE[task]]:.1f}"


def main(_: project.Params) -> None:
    rows = list(revisions())
    default = tracked(rows[1], "params", "params.yaml")
    scores = [Column(name, justify="right") for name in HEADLINE.values()]
    table = Table("experiment", "model", *scores, "other changes", box=box.SIMPLE_HEAD, pad_edge=False)
    for revision in rows:
        params = tracked(revision, "params", "params.yaml")
        changes = [f"{key}={value}" for key, value in params.items() if key != "model" and default.get(key) != value]
        name = revision.get("name") or revision["rev"][:9]
        cells = [
            name,
            params.get("model", ""),
            *(score(revision, task, params) for task in HEADLINE),
            " ".join(changes),
        ]
        table.add_row(*map(Text, cells))
    Console().print(table)


if __name__ == "__main__":
    project.run(main)
