"""Figures other than scores. A study runs the pipeline in a clone of one commit, and writes metrics/studies/NAME.csv.

python -m benchmarks.studies comet knowledge_sets.public.comet_steps=1563
"""

import argparse
import shlex
import subprocess
import sys

from benchmarks.clone import clone_of, head_commit, short_commit
from benchmarks.ledger import METRICS, put_rows
from benchmarks.studies import cases, chains, comet, lengths, paths, probes, thresholds
from benchmarks.studies.trial import Trial
from benchmarks.tables import markdown, render_docs
from whychain.errors import WhychainError

STUDIES = {
    "comet": comet.study,
    "paths": paths.study,
    "lengths": lengths.study,
    "thresholds": thresholds.study,
    "cases": cases.study,
    "chains": chains.study,
    "attack": probes.attack,
    "faithfulness": probes.faithfulness,
    "antecedent": probes.antecedent,
}


def record(name: str, settings: list[str], commit: str) -> None:
    """The rows replace those of the same settings, told apart by their first column."""
    with clone_of(commit) as clone:
        found = list(STUDIES[name](Trial(clone, settings)))
    command = shlex.join(["python", "-m", "benchmarks.studies", name, *settings, "--commit", commit])
    rows = [{"settings": " ".join(settings), **row, "command": command} for row in found]
    put_rows(METRICS / "studies" / f"{name}.csv", rows, list(rows[0])[:2])
    print(markdown(list(found[0]), (list(row.values()) for row in found)))
    render_docs()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=STUDIES)
    parser.add_argument("settings", nargs="*", metavar="KEY=VALUE", help="as for `dvc exp run -S`")
    parser.add_argument("--commit", help="run the pipeline of this commit, not of the last")
    arguments = parser.parse_args()
    try:
        record(arguments.name, arguments.settings, short_commit(arguments.commit or head_commit()))
    except (WhychainError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
