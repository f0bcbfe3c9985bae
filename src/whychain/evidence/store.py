"""Evidence on disk: one Parquet row per pair, in the schema `records.EVIDENCE`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from whychain.records import EVIDENCE, Chain, Description, Evidence, Fact, Rule
from whychain.storage import open_artifact, write_artifact, write_rows

KIND = "evidence"
FILE = "evidence.parquet"


def write_evidence(folder: Path, evidence: Mapping[str, Sequence[Evidence]]) -> None:
    # Arrow takes a named tuple for a struct with the same fields.
    rows = [
        {"example": example, "pair": pair, **found._asdict()}
        for example in sorted(evidence)
        for pair, found in enumerate(evidence[example])
    ]
    details = {"examples_without_pairs": sorted(example for example, pairs in evidence.items() if not pairs)}
    with write_artifact(folder, KIND, details) as draft:
        write_rows(draft / FILE, rows, EVIDENCE)


def read_evidence(folder: Path) -> dict[str, list[Evidence]]:
    """By example id, the evidence for each pair."""
    details = open_artifact(folder, KIND)
    evidence: dict[str, list[Evidence]] = {example: [] for example in details["examples_without_pairs"]}
    descriptions: dict[Description, Description] = {}  # many pairs share one, so it is held once

    def description(row: dict[str, Any]) -> Description:
        found = Description(row["concept"], row["grounded"], _facts(row["retrieved"]), _facts(row["generated"]))
        return descriptions.setdefault(found, found)

    with pq.ParquetFile(folder / FILE) as file:
        for batch in file.iter_batches(1024):
            for row in batch.to_pylist():
                found = Evidence(
                    forward=_chains(row["forward"]),
                    backward=_chains(row["backward"]),
                    first=description(row["first"]),
                    second=description(row["second"]),
                    path=tuple(row["path"]),
                    path_facts=_facts(row["path_facts"]),
                )
                evidence.setdefault(row["example"], []).append(found)
    return evidence


def _facts(rows: list[dict[str, Any]]) -> tuple[Fact, ...]:
    return tuple(Fact(**row) for row in rows)


def _chains(rows: list[dict[str, Any]]) -> tuple[Chain, ...]:
    return tuple(Chain(tuple(row["events"]), tuple(Rule(**rule) for rule in row["rules"])) for row in rows)
