"""Extracted cause-effect pairs on disk, written and read as streams."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from whychain.chunks.batching import batched
from whychain.records import CAUSAL_PAIRS, CausalPair
from whychain.storage import open_artifact, write_artifact

KIND = "extracted pairs"
FILE = "pairs.parquet"
ROWS_PER_GROUP = 50_000


def write_pairs(folder: Path, pairs: Iterable[CausalPair]) -> None:
    with (
        write_artifact(folder, KIND) as draft,
        pq.ParquetWriter(draft / FILE, CAUSAL_PAIRS, compression="zstd") as file,
    ):
        for group in batched(pairs, ROWS_PER_GROUP):
            file.write_table(pa.table(list(zip(*group, strict=True)), schema=CAUSAL_PAIRS))


def read_pairs(folder: Path) -> Iterator[CausalPair]:
    open_artifact(folder, KIND)
    with pq.ParquetFile(folder / FILE) as file:
        for batch in file.iter_batches():
            yield from (CausalPair(**row) for row in batch.to_pylist())
