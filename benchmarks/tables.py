"""The docs' tables, which stand between `<!-- table: NAME -->` and `<!-- end -->`.

NAME is `headline`; a data set of metrics/results.csv, for its main runs; DATASET:validation, for its trials; a table of
papers.py; or the path, without its suffix, of a file under metrics/.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.clone import ROOT
from benchmarks.ledger import METRICS, RESULTS, RUN, Row, read_counts, read_rows
from benchmarks.papers import ABLATIONS, HEADLINES, TABLES, Line, is_main
from whychain.errors import WhychainError
from whychain.metrics import HEADLINE, difference
from whychain.models.settings import WORD_MODELS
from whychain.records import TaskName

BLOCK = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
SCORES = ("accuracy", "precision", "recall", "f1", "direction")
BOOTSTRAP = {"resamples": 2000, "seed": 0}


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [header, ["---"] * len(header), *rows])


def score_text(row: Row) -> str:
    return f"{row['score']} ({row['low']}–{row['high']})" if row["metric"] in HEADLINE.values() else row["score"]


def _paper(row: Row) -> str:
    return HEADLINES.get((row["dataset"], row["model"]), "") if is_main(row) else ""


def _model(row: Row) -> str:
    return f"{row['model']} ({row['variant']})" if row["variant"] else row["model"]


def _encoder(row: Row) -> str:
    names = ["the graph" if name == "graph" else name for name in row["extra_data"].split(",")]
    extra = " and ".join(", ".join(names).rsplit(", ", 1))
    return f"{row['encoder']}, after {extra}" if extra else row["encoder"]


def gain_text(base: np.ndarray, other: np.ndarray, task: TaskName) -> str:
    gain, low, high = (100 * n for n in difference(base, other, task, **BOOTSTRAP))
    return f"{gain:+z.1f} ({low:+z.1f} to {high:+z.1f})"


def _base(row: Row) -> Row | None:
    """The `bert` that a run is measured against, on its encoder and folds. `bert` reads no knowledge, so any will do.

    For `bert` itself that is the run with no variant and the least of its extra data. For another model it has the
    same extra data, and the same variant if there is such a run.
    """
    same = {key: row[key] for key in ("dataset", "split", "encoder")} | {"model": "bert"}
    runs = {(one["variant"], one["extra_data"]): one for one in read_rows(RESULTS) if same.items() <= one.items()}
    own = row["variant"], row["extra_data"]
    if row["model"] == "bert":
        del runs[own]
        wanted = sorted(("", extra) for _, extra in runs if row["extra_data"].startswith(extra))
    else:
        wanted = [own, ("", row["extra_data"])]
    if "folds_by_topic" in row["command"]:
        wanted = [own]
    return next((runs[key] for key in wanted if key in runs), None)


def _gain(row: Row) -> str:
    if row["model"] in WORD_MODELS or not (base := _base(row)):
        return ""
    return gain_text(read_counts(base), read_counts(row), "choice" if row["metric"] == "accuracy" else "eci")


def headline(rows: list[Row]) -> str:
    shown = [row for row in rows if _paper(row) and row["metric"] in HEADLINE.values()]
    return markdown(
        ["data", "metric", "model", "encoder", "ours (95% interval)", "paper, on bert-base"],
        ([row["dataset"], row["metric"], _model(row), _encoder(row), score_text(row), _paper(row)] for row in shown),
    )


def of_dataset(rows: list[Row]) -> str:
    runs: dict[tuple[str, ...], dict[str, Row]] = {}
    for row in rows:
        runs.setdefault(tuple(row[key] for key in RUN), {})[row["metric"]] = row
    keys = [key for key in RUN[1:] if any(row[key] for row in rows)]
    names = [name for name in SCORES if any(row["metric"] == name for row in rows)]
    lines = []
    for run in runs.values():
        row = run[names[0]]
        scores = [score_text(run[name]) for name in names]
        lines.append([*(row[key] for key in keys), *scores, _gain(row), _paper(row), row["seeds"], row["minutes"]])
    header = [*keys, *names, "gain over bert", "paper, on bert-base", "seeds", "minutes"]
    filled = [column for column in range(len(header)) if any(line[column] for line in lines)]
    return markdown([header[column] for column in filled], ([line[column] for column in filled] for line in lines))


def beside_paper(lines: list[Line], rows: list[Row]) -> str:
    """A line for each encoder that was run."""
    scored, shown = [row for row in rows if row["split"] == "test" and row["metric"] in HEADLINE.values()], []
    for line in lines:
        own = [row for row in scored if (row["dataset"], row["model"], row["variant"]) == line[2:]]
        own = [row for row in own if line.variant or not row["extra_data"]]  # the papers' runs have none
        shown += [[line.label, line.paper, score_text(row), row["encoder"], _gain(row)] for row in own]
        if not own:
            shown.append([line.label, line.paper, "not run", "", ""])
    return markdown(["", "paper", "ours", "our encoder", "gain over bert"], shown)


def attacks(rows: list[Row]) -> str:
    """A line for each run, and a column for each strength. Runs with other settings may share a model's name."""
    wide = pd.DataFrame(rows).pivot(index=["model", "settings"], columns="strength", values="accuracy")
    wide = wide.droplevel("settings").fillna("").reset_index()
    return markdown(list(wide.columns), wide.to_numpy().tolist())


def table(name: str) -> str:
    rows = sorted(read_rows(RESULTS), key=lambda row: (row["dataset"], row["split"], row["encoder"], row["model"]))
    stem = METRICS / name
    if name == "headline":
        return headline(rows)
    if name in ABLATIONS:  # a main run is left out if no variant was run on its encoder
        variants = {line.variant for line in TABLES[name]} - {""}
        encoders = {row["encoder"] for row in rows if row["variant"] in variants}
        rows = [row for row in rows if not encoders or row["encoder"] in encoders]
    if name in TABLES:
        return beside_paper(TABLES[name], rows)
    trials = [row for row in rows if name == f"{row['dataset']}:validation" and row["split"] == "validation"]
    if own := trials or [row for row in rows if row["dataset"] == name and is_main(row)]:
        return of_dataset(own)
    if own := read_rows(stem.with_suffix(".csv")):
        if name == "studies/attack":
            return attacks(own)
        shown = [
            column for column in own[0] if not name.startswith("studies/") or column not in ("settings", "command")
        ]
        return markdown(shown, ([row[column] for column in shown] for row in own))
    if stem.with_suffix(".json").exists():
        values = json.loads(stem.with_suffix(".json").read_bytes())
        return markdown(["measure", "value"], ([key.replace("_", " "), f"{n:,}"] for key, n in values.items()))
    raise WhychainError(f'A doc asks for the table "{name}", but metrics/ has no such data set or file.')


def rendered_docs() -> Iterator[tuple[Path, str]]:
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        yield path, BLOCK.sub(lambda found: found[1] + table(found[2]) + found[3], path.read_text(encoding="utf-8"))


def render_docs() -> None:
    for path, text in list(rendered_docs()):
        path.write_text(text, encoding="utf-8")
