"""Artifacts on disk. A write takes effect only on success, and a read checks the format version and the contents."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import pyarrow as pa
import pyarrow.parquet as pq

from whychain.errors import WhychainError

FORMAT_VERSION = 1
DESCRIPTION = "artifact.json"
REMEDY = "Restore it with `dvc checkout --force`, or delete it and run `dvc repro`."


def cache_folder(name: str) -> Path:
    """A folder of the cache that all of a user's runs share. Deleting it loses only time."""
    folder = Path(os.environ.get("WHYCHAIN_CACHE") or platformdirs.user_cache_dir("whychain")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder, which replaces the target if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as holder:
        draft = Path(holder) / target.name
        yield draft
        if target.is_dir():
            shutil.rmtree(target)
        draft.replace(target)


def write_json(path: Path, value: Any) -> None:
    with atomic(path) as draft:
        draft.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


@contextmanager
def write_artifact(target: Path, kind: str, details: dict[str, Any] | None = None) -> Iterator[Path]:
    """Yield an empty folder to fill. It becomes the target, sealed with its kind, version and files' hashes.

    `details` is stored when the block ends, so the block may add to it.
    """
    with atomic(target) as folder:
        folder.mkdir()
        yield folder
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        files = {path.relative_to(folder).as_posix(): sha256(path) for path in paths}
        description = {"kind": kind, "format_version": FORMAT_VERSION, "details": details or {}, "files": files}
        write_json(folder / DESCRIPTION, description)


def open_artifact(folder: Path, kind: str) -> dict[str, Any]:
    """Check that a folder is a whole artifact of this kind, and return its details."""
    try:
        description = json.loads((folder / DESCRIPTION).read_bytes())
        found, version = description["kind"], description["format_version"]
        if found != kind:
            raise WhychainError(f'{folder} holds "{found}"; expected "{kind}".')
        if version != FORMAT_VERSION:
            raise WhychainError(
                f"{folder} has format version {version}; this whychain reads version {FORMAT_VERSION}. Upgrade it."
            )
        for name, digest in description["files"].items():
            if sha256(folder / name) != digest:
                raise WhychainError(f"{folder / name} is damaged: it has changed since it was written. {REMEDY}")
        return description["details"]
    except FileNotFoundError as error:
        raise WhychainError(f"{error.filename} is missing. {REMEDY}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise WhychainError(f"{folder / DESCRIPTION} is damaged. {REMEDY}") from error


def write_rows(path: Path, rows: list[dict[str, Any]], schema: pa.Schema) -> None:
    pq.write_table(pa.Table.from_pylist(rows, schema), path, compression="zstd")
