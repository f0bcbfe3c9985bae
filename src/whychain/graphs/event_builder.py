"""Build the causal event graph. DuckDB groups and sorts the text on disk; only integers are held in memory."""

import glob
import os
import tempfile
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from whychain.errors import WhychainError
from whychain.graphs.adjacency import Adjacency, run_starts
from whychain.graphs.arrays import save_array, write_strings
from whychain.graphs.events import KIND
from whychain.graphs.provenance import write_provenance
from whychain.graphs.sampling import BATCH, PairSample
from whychain.graphs.terms import event_key
from whychain.progress import track
from whychain.records import CausalPair
from whychain.storage import write_artifact

MEMORY_LIMIT = "5GB"  # DuckDB's share; it spills the rest to disk
MAX_THREADS = 4  # each needs its part of that share

_KEYED = pa.schema(
    [(name, pa.string()) for name in ("cause_key", "cause", "effect_key", "effect", "sentence")]
    + [("source", pa.int32())]
)

# An event reads as its most frequent wording. Among equals the longest wins, which is most often a whole clause.
_EVENTS = """
    CREATE TABLE events AS
    WITH mentions AS (
        SELECT cause_key AS key, cause AS wording FROM pairs UNION ALL SELECT effect_key, effect FROM pairs
    ), wordings AS (
        SELECT key, wording, count(*) AS uses FROM mentions GROUP BY key, wording
    ), chosen AS (
        SELECT key, wording FROM wordings
        QUALIFY row_number() OVER (PARTITION BY key ORDER BY uses DESC, length(wording) DESC, wording) = 1
    )
    SELECT (row_number() OVER (ORDER BY key) - 1)::INTEGER AS node, key, wording FROM chosen
"""

# The first row of an edge holds its shortest sentence, if it has any.
_EDGES = """
    SELECT causes.node AS cause, effects.node AS effect, source, sentence
    FROM pairs JOIN events causes ON causes.key = cause_key JOIN events effects ON effects.key = effect_key
    ORDER BY causes.node, effects.node, sentence = '', length(sentence), sentence
"""


def build_event_graph(
    pairs: Iterable[CausalPair], folder: Path, *, max_pairs: int, seed: int
) -> dict[str, int | float]:
    """Write the graph of a seeded sample of at most `max_pairs` pairs, and return its statistics."""
    statistics: dict[str, int | float] = {}
    with write_artifact(folder, KIND, statistics) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as name:
        scratch = Path(name)
        sample = PairSample(pairs, max_pairs, seed, scratch / "sample.parquet")
        statistics |= {"pairs_read": sample.seen, "pairs_not_sampled": sample.seen - len(sample)}
        sources, dropped = _normalise(sample, scratch / "keyed.parquet")
        statistics |= dropped
        config = {"memory_limit": MEMORY_LIMIT, "threads": min(MAX_THREADS, os.cpu_count() or 1)}
        try:
            with duckdb.connect(scratch / "graph.duckdb", config=config) as database:  # type: ignore[arg-type]
                database.execute("SET enable_progress_bar = false")
                database.read_parquet(glob.escape(str(scratch / "keyed.parquet"))).create_view("pairs")
                size = _write_events(database, draft)
                causes, effects, origins = _write_sentences(database, draft)
        except (duckdb.IOException, duckdb.OutOfMemoryException, duckdb.TransactionException) as error:
            raise WhychainError(f"{folder} could not be built: {error}\nFree some space or lower max_pairs.") from error
        statistics |= _write_edges(draft, size, causes, effects, origins, sources)
    return statistics


def _normalise(sample: PairSample, path: Path) -> tuple[list[str], dict[str, int]]:
    """Write the usable pairs with their keys. Return the sources, by id, and the counts of dropped pairs."""
    key = lru_cache(maxsize=1 << 19)(event_key)
    sources: dict[str, int] = {}
    empty = loops = 0
    with pq.ParquetWriter(path, _KEYED, use_dictionary=False) as writer:
        for batch in track(sample.batches(), "Normalising events", unit="batch"):
            rows = []
            columns = (batch[name].to_pylist() for name in ("cause", "effect", "source", "sentence"))
            for cause, effect, source, sentence in zip(*columns, strict=True):
                cause_key, effect_key = key(cause), key(effect)
                if not cause_key or not effect_key:
                    empty += 1
                elif cause_key == effect_key:
                    loops += 1
                else:
                    origin = sources.setdefault(source, len(sources))
                    rows.append((cause_key, _tidy(cause), effect_key, _tidy(effect), sentence, origin))
            if rows:
                writer.write_batch(pa.record_batch(list(zip(*rows, strict=True)), schema=_KEYED))
    return list(sources), {"pairs_without_words": empty, "self_loops": loops}


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _write_events(database: duckdb.DuckDBPyConnection, folder: Path) -> int:
    """Number the events, write their keys and wordings, and return how many there are."""
    database.execute(_EVENTS)
    size = 0
    with write_strings(folder, "keys") as add_keys, write_strings(folder, "wordings") as add_wordings:
        for batch in database.sql("SELECT key, wording FROM events ORDER BY node").to_arrow_reader(BATCH):
            add_keys(batch["key"].to_pylist())
            add_wordings(batch["wording"].to_pylist())
            size += len(batch)
    return size


def _write_sentences(database: duckdb.DuckDBPyConnection, folder: Path) -> list[np.ndarray]:
    """Write one sentence per edge. Return the cause, effect and source ids of every pair, in the order of the edges."""
    columns = {name: [np.empty(0, np.int32)] for name in ("cause", "effect", "source")}
    previous = -1
    with write_strings(folder, "sentences") as add_sentences:
        for batch in database.sql(_EDGES).to_arrow_reader(BATCH):
            for name, chunks in columns.items():
                chunks.append(batch[name].to_numpy().copy())  # a view would keep the batch's sentences alive
            edges = columns["cause"][-1].astype(np.int64) << 32 | columns["effect"][-1]
            add_sentences(batch["sentence"].filter(np.diff(edges, prepend=previous) != 0).to_pylist())
            previous = edges[-1]
    return [np.concatenate(chunks) for chunks in columns.values()]


def _write_edges(
    folder: Path, size: int, causes: np.ndarray, effects: np.ndarray, origins: np.ndarray, sources: list[str]
) -> dict[str, int | float]:
    edges = np.cumsum(run_starts(causes) | run_starts(effects)) - 1
    save_array(folder, "counts", np.bincount(edges), "<i4")
    write_provenance(folder, edges, origins, sources)
    forward, backward = Adjacency.from_edges(causes, effects, size), Adjacency.from_edges(effects, causes, size)
    forward.save(folder, "effects")
    backward.save(folder, "causes")
    outgoing, incoming = forward.degrees(), backward.degrees()
    return {
        "pairs": len(edges),
        "events": size,
        "edges": len(forward.indices),
        "sources": len(sources),
        "max_degree": int((outgoing + incoming).max(initial=0)),
        "events_with_cause_and_effect": int(((outgoing > 0) & (incoming > 0)).sum()),
    }
