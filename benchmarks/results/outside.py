"""Another system on our folds: the pairs for it to read, and its predictions beside our recorded runs."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from benchmarks.clone import ROOT
from benchmarks.ledger import RESULTS, Row, read_counts, read_rows
from benchmarks.papers import is_main
from benchmarks.tables import BOOTSTRAP, gain_text, markdown, score_text
from whychain import metrics
from whychain.corpora import tables
from whychain.corpora.downloads import fetched
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.items import one_of
from whychain.errors import WhychainError
from whychain.progress import warn
from whychain.records import Dataset, Link, TaskName

DATASETS: dict[str, TaskName] = {
    **dict.fromkeys(("copa", "balanced-copa", "ecare", "copa-zh"), "choice"),
    **dict.fromkeys(("esl", "ctb"), "eci"),
}
BACKWARD = {"forward": False, "backward": True}


def load(name: str) -> Dataset:
    with fetched(ROOT / "data/inputs" / name / DATASETS[name]) as sources:
        return read_dataset(DATASETS[name], sources, seed=0)


def pairs_of(dataset: Dataset) -> Iterator[dict]:
    folds = [(fold.name, set(fold.train), set(fold.score)) for fold in dataset.folds["test"]]
    for example in dataset.examples:
        for number, (first, second) in enumerate(example.pairs):
            yield {
                "id": f"{example.id}:{number}",
                "document": example.document,
                "text": example.text,
                "first": example.events[first],
                "second": example.events[second],
                "label": dataset.labels[example.id][number],
                "trained_in": [name for name, train, _ in folds if example.document in train],
                "scored_in": next((name for name, _, score in folds if example.document in score), None),
            }


def export(dataset: Dataset, path: Path) -> None:
    if path.exists():
        raise WhychainError(f"{path} exists, and is not replaced. Give another name.")
    lines = (json.dumps(pair, ensure_ascii=False) + "\n" for pair in pairs_of(dataset))
    path.write_text("".join(lines), encoding="utf-8")


def count_predictions(dataset: Dataset, task: TaskName, path: Path, threshold: float) -> pd.DataFrame:
    """The counts per document. Every scored pair needs one prediction."""
    pairs, given = pd.DataFrame(pairs_of(dataset)).set_index("id"), {}
    for row in tables.read_table(path, ("id", "probability")):
        name = row.text("id")
        if name not in pairs.index:
            raise row.error(f'no pair has the id "{name}". Ids are those of `export`, such as "{pairs.index[0]}".')
        if name in given:
            raise row.error(f'"{name}" has a prediction already.')
        given[name] = _probabilities(row, task)
    scored = pairs[pairs["scored_in"].notna()]
    if missing := [name for name in scored.index if name not in given]:
        raise WhychainError(f'{path.name} lacks {len(missing):,} of the {len(scored):,} pairs, first "{missing[0]}".')
    if len(given) > len(scored):
        warn(f"{len(given) - len(scored):,} predictions are for pairs that no fold scores, and are not counted.")
    predicted = pd.DataFrame.from_dict(given, orient="index", columns=[Link.FORWARD.value, Link.BACKWARD.value])
    return metrics.count(metrics.decide(scored.join(predicted), task, threshold))


def _probabilities(row: tables.Row, task: TaskName) -> tuple[float, float]:
    """Forward and backward."""
    cell = row.text("probability")
    try:
        probability = float(cell.replace(",", "."))
    except ValueError:
        probability = math.nan
    if not 0 <= probability <= 1:
        raise row.error(f'"probability" is "{cell}"; expected a number from 0 to 1.')
    directed = task == "eci" and row.values.get("direction", "").strip()
    if directed and one_of(row, "direction", BACKWARD, '"forward" or "backward"'):
        return 0, max(probability, math.ulp(0))  # a tie would count as forward
    return probability, 0


def our_runs(name: str, words: Sequence[str]) -> list[Row]:
    """The test runs on the standard folds whose model, encoder and variant hold all the words; or the main ones."""
    rows = [
        row
        for row in read_rows(RESULTS)
        if (row["dataset"], row["split"], row["metric"]) == (name, "test", metrics.HEADLINE[DATASETS[name]])
        and "folds_by_topic" not in row["command"]
    ]
    if not words:
        return list(filter(is_main, rows))
    if found := [row for row in rows if set(words) <= set(_run_name(row).split())]:
        return found
    raise WhychainError(f'No run on {name} is "{" ".join(words)}". They are: {"; ".join(map(_run_name, rows))}.')


def _run_name(row: Row) -> str:
    return " ".join(row[key] for key in ("model", "encoder", "variant") if row[key])


def report(counts: pd.DataFrame, task: TaskName, ours: Sequence[Row]) -> Iterator[str]:
    theirs = counts.to_numpy()[None]
    bounds = metrics.intervals(theirs, task, **BOOTSTRAP)
    for metric, value in metrics.pooled(counts, task).items():
        yield f"{metric}: {100 * value:.1f} ({100 * bounds[metric][0]:.1f}–{100 * bounds[metric][1]:.1f})"
    lines = [[_run_name(row), score_text(row), gain_text(read_counts(row), theirs, task)] for row in ours]
    if lines:
        yield "\n" + markdown(["our run", f"our {metrics.HEADLINE[task]}", "your gain over it"], lines)
