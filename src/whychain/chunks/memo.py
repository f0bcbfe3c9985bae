"""A worker's results by item, kept in the shared cache, so that no item is worked on twice."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing

from filelock import FileLock

from whychain.chunks.batching import batched
from whychain.chunks.engines import Engine, Worker
from whychain.errors import WhychainError
from whychain.storage import cache_folder

LOCK_WAIT_SECONDS = 600
KEYS_PER_QUERY = 900


def memoized(worker: Worker, name: str, chunks: Iterable[list[str]], engine: Engine) -> Iterator[list[bytes]]:
    """The results for each chunk, in order. `name` must change whenever the worker's results would.

    A chunk's new results are stored in one transaction, so a killed run leaves whole chunks, and runs may share a file.
    """
    path = cache_folder("results") / f"{name}.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as database:
            with FileLock(path.with_suffix(".lock")):
                database.execute("PRAGMA journal_mode = WAL")
                database.execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, crc INTEGER)")
            database.execute("PRAGMA synchronous = NORMAL")
            for wave in batched(chunks, engine.wave):
                yield from _fill(database, worker, wave, engine)
    except sqlite3.DatabaseError as error:
        raise WhychainError(f"Cannot use the cache file {path}: {error}. Free some space, or delete it.") from error


def _fill(database: sqlite3.Connection, worker: Worker, wave: list[list[str]], engine: Engine) -> list[list[bytes]]:
    known = _look_up(database, [item for chunk in wave for item in chunk])
    claimed, todo = set(known), []
    for chunk in wave:
        if new := [item for item in dict.fromkeys(chunk) if item not in claimed]:
            claimed.update(new)
            todo.append(new)
    for number, values in engine.run(worker, todo) if todo else ():
        results = dict(zip(todo[number], values, strict=True))
        with database:
            rows = [(_key(item), value, zlib.crc32(value)) for item, value in results.items()]
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
        known.update(results)
    return [[known[item] for item in chunk] for chunk in wave]


def _look_up(database: sqlite3.Connection, items: list[str]) -> dict[str, bytes]:
    """A damaged value counts as missing."""
    by_key = {_key(item): item for item in items}
    found = {}
    for keys in batched(by_key, KEYS_PER_QUERY):
        rows = database.execute(f"SELECT * FROM results WHERE key IN ({','.join('?' * len(keys))})", keys)
        found.update({by_key[key]: value for key, value, crc in rows if zlib.crc32(value) == crc})
    return found


def _key(item: str) -> bytes:
    return hashlib.blake2b(item.encode(), digest_size=16).digest()
