"""A sheet on which people rate explanations from 0 to 2, not knowing which run gave each or if it was right."""

import random
from collections.abc import Mapping, Sequence

import pandas as pd

from whychain.errors import WhychainError
from whychain.evaluation.telling import Row, cause_and_effect, evidence_lines, has_evidence
from whychain.records import Link


def blind_sheet(runs: Mapping[str, Sequence[Row]], count: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sheet and its key, for up to `count` pairs that every run links with evidence, in a shuffled order."""
    linked = {
        name: {
            (row["example"], row["pair"]): row for row in rows if row["predicted"] != Link.NONE and has_evidence(row)
        }
        for name, rows in runs.items()
    }
    shared, draws = sorted(set.intersection(*map(set, linked.values()))), random.Random(seed)
    if not shared:
        raise WhychainError(
            "No pair is linked with evidence by all of these runs. Give runs of excar or lsin on one data set."
        )
    items = [(name, linked[name][pair]) for pair in draws.sample(shared, min(count, len(shared))) for name in runs]
    draws.shuffle(items)
    sheet = [
        (row["text"], *cause_and_effect(row), "\n".join(map(str.strip, evidence_lines(row))), "") for _, row in items
    ]
    key = [(name, row["example"], row["pair"], row["label"], row["predicted"]) for name, row in items]
    return (
        _table(sheet, ["text", "cause", "effect", "explanation", "rating (0, 1 or 2)"]),
        _table(key, ["run", "example", "pair", "label", "predicted"]),
    )


def _table(rows: Sequence[tuple], columns: list[str]) -> pd.DataFrame:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    table = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="item"), columns)
    return table.replace(r"^(?=\s*[=+\-@])", "'", regex=True)
