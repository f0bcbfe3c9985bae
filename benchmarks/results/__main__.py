"""Every published score: record a run as rows, check a row, render the docs' tables, or score another system.

python -m benchmarks.results record knowledge=public choice=copa eci=none model=bert --seeds 0 1 2
python -m benchmarks.results check 3
python -m benchmarks.results render
python -m benchmarks.results score esl theirs.csv --against lsin bert-base
"""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.clone import head_commit, short_commit
from benchmarks.ledger import RESULTS, RUN, Row, counts_file, put_rows, read_rows
from benchmarks.results import outside
from benchmarks.results.experiment import Experiment
from benchmarks.results.outcomes import Unfinished
from benchmarks.tables import render_docs
from whychain.errors import WhychainError
from whychain.storage import atomic

# These choose what is measured, or change no score. Any other key departs from the default and needs a variant's name.
STANDARD_KEYS = {"model", "encoder", "knowledge", "choice", "eci", "split", "final_fit", "engine"}


def record(arguments: argparse.Namespace) -> None:
    departures = {setting.partition("=")[0] for setting in arguments.settings} - STANDARD_KEYS
    if not any(setting.startswith(("model=lsin", "model=fused")) for setting in arguments.settings):
        departures = {key for key in departures if not key.endswith(".comet_steps")}  # no other model reads COMET
    if firsts := {key for key in departures if key.startswith("first.")}:
        if not arguments.extra_data:
            raise WhychainError(f"{min(firsts)} adds training data, so name it with --extra-data.")
        departures -= firsts
    if "seed" in departures:
        raise WhychainError("Give seeds with --seeds.")
    if "only_fold" in departures:
        raise WhychainError("A row covers all folds. To run them one at a time, give --by-fold.")
    if departures and not arguments.variant:
        raise WhychainError(f"{', '.join(sorted(departures))} is not the default, so name the run with --variant.")
    unfinished = Unfinished(arguments.settings) if arguments.by_fold else None
    commit = (unfinished and unfinished.commit()) or short_commit(arguments.commit or head_commit())
    experiment = Experiment(commit, tuple(arguments.settings), tuple(arguments.seeds))
    for result in experiment.run(unfinished=unfinished):
        rows = [row | {"variant": arguments.variant, "extra_data": arguments.extra_data} for row in result.rows]
        with atomic(counts_file(rows[0])) as draft:
            result.counts.to_csv(draft, lineterminator="\n")
        put_rows(RESULTS, rows, [*RUN, "metric"])
        for row in rows:
            print(label(row), row["score"], f"({row['low']} to {row['high']})")
    if unfinished:
        unfinished.path.unlink()
    render_docs()


def check(arguments: argparse.Namespace) -> None:
    rows = read_rows(RESULTS)
    if not 2 <= arguments.line < len(rows) + 2:
        raise WhychainError(f"metrics/results.csv has results on lines 2 to {len(rows) + 1}, not on {arguments.line}.")
    row = rows[arguments.line - 2]
    commit = head_commit() if arguments.head else row["commit"]
    results = Experiment.from_command(commit, row["command"]).run(retrain=True)
    rerun = [one for result in results for one in result.rows]
    found = next(one for one in rerun if (one["dataset"], one["metric"]) == (row["dataset"], row["metric"]))
    holds = abs(float(found["score"]) - float(row["score"])) <= arguments.tolerance
    print(f"{label(row)}: recorded {row['score']}, now {found['score']}: {'holds' if holds else 'DOES NOT HOLD'}")
    sys.exit(not holds)


def export(arguments: argparse.Namespace) -> None:
    outside.export(outside.load(arguments.dataset), arguments.file)


def score(arguments: argparse.Namespace) -> None:
    if not 0 < arguments.threshold <= 1:
        raise WhychainError(f"--threshold is {arguments.threshold}; expected a number above 0, and 1 at most.")
    task, ours = outside.DATASETS[arguments.dataset], outside.our_runs(arguments.dataset, arguments.against)
    counts = outside.count_predictions(outside.load(arguments.dataset), task, arguments.file, arguments.threshold)
    print(*outside.report(counts, task, ours), sep="\n")


def label(row: Row) -> str:
    return " ".join(row[key] for key in ("dataset", "split", "model", "encoder", "variant", "metric") if row[key])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    recorder = commands.add_parser("record", help="run an experiment at HEAD, in a clone, and write its rows")
    recorder.add_argument("settings", nargs="*", metavar="KEY=VALUE", help="as for `dvc exp run -S`")
    recorder.add_argument("--seeds", nargs="+", type=int, default=[0], help="the row is the mean over all of them")
    recorder.add_argument("--variant", default="", help="names a departure from the default")
    recorder.add_argument("--extra-data", default="", help="names any training data beyond the data set's own")
    recorder.add_argument("--commit", help="run this commit, whatever the workspace holds")
    recorder.add_argument("--by-fold", action="store_true", help="keep each fold as it ends, and go on from those kept")
    recorder.set_defaults(action=record)
    checker = commands.add_parser("check", help="rerun a row at its commit; the exit status says whether it holds")
    checker.add_argument("line", type=int, help="the row's line in metrics/results.csv")
    checker.add_argument("--head", action="store_true", help="rerun at HEAD instead")
    checker.add_argument("--tolerance", type=float, default=1.0, help="in points (default: 1)")
    checker.set_defaults(action=check)
    commands.add_parser("render", help="rewrite the docs' tables").set_defaults(action=lambda _: render_docs())
    exporter = commands.add_parser("export", help="write a data set's pairs and folds as JSON Lines")
    scorer = commands.add_parser("score", help="score a table of predictions for those pairs, beside our runs")
    for command, action in ((exporter, export), (scorer, score)):
        command.add_argument("dataset", choices=outside.DATASETS)
        command.add_argument("file", type=Path)
        command.set_defaults(action=action)
    scorer.add_argument("--against", nargs="+", default=[], metavar="NAME", help="our model, encoder or variant")
    scorer.add_argument("--threshold", type=float, default=0.5, help="of a link in eci (default: 0.5)")
    arguments = parser.parse_args()
    try:
        arguments.action(arguments)
    except (WhychainError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
