"""Generated facts on disk."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from whychain.records import Fact
from whychain.storage import open_artifact, write_artifact, write_rows

FACTS = pa.schema([(name, pa.string()) for name in Fact._fields])


def write_facts(folder: Path, facts: Iterable[Fact]) -> None:
    with write_artifact(folder, "generated facts") as draft:
        write_rows(draft / "facts.parquet", [fact._asdict() for fact in facts], FACTS)


def read_facts(folder: Path) -> dict[str, list[Fact]]:
    """By head."""
    open_artifact(folder, "generated facts")
    facts = defaultdict(list)
    for row in pq.read_table(folder / "facts.parquet").to_pylist():
        facts[row["head"]].append(Fact(**row))
    return dict(facts)
