"""Scratch folders from which an interrupted run goes on."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from whychain.storage import cache_folder, sha256


def fingerprint(*parts: object) -> str:
    """A hash of values, by their `repr`, and of files and folders, by their contents."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            paths = sorted(part.rglob("*")) if part.is_dir() else [part]
            part = [sha256(path) for path in paths if path.is_file() and "__pycache__" not in path.parts]
        digest.update(repr(part).encode() + b"\0")
    return digest.hexdigest()[:32]


@contextmanager
def scratch_folder(key: str) -> Iterator[Path]:
    """A folder that lasts until the block succeeds. A second run with the same key waits for the first."""
    folder = cache_folder("scratch") / key
    with FileLock(folder.with_suffix(".lock")):
        folder.mkdir(exist_ok=True)
        yield folder
        shutil.rmtree(folder)
