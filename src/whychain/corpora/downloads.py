"""Fetch what a manifest pins, from its address or a mirror. No copy is trusted until its hash has been checked."""

import gzip
import hashlib
import os
import shutil
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import pooch
import requests

from whychain.corpora.sources import MANIFEST, Download, Source, list_sources, read_manifest
from whychain.errors import WhychainError
from whychain.progress import warn
from whychain.storage import atomic, cache_folder, sha256

MIRROR = "WHYCHAIN_MIRROR"
RETRIES = 3
TIMEOUT = 30  # seconds of silence
NOTE = "The files that the inputs' manifest pins, if it has one. `dvc repro` makes this folder anew.\n"


class Mismatch(ValueError):
    """A copy that is not what was pinned. Pooch retries after a ValueError."""


def fetch(inputs: Path, downloads: Path) -> None:
    """Make the folder `downloads`, with every entry of the manifest in `inputs`, or else leave it as it was."""
    entries = read_manifest(inputs)
    mirror = os.environ.get(MIRROR)
    try:
        with atomic(downloads) as folder:
            folder.mkdir()
            (folder / "README.md").write_bytes(NOTE.encode())
            for entry in entries:
                target = folder / entry.file
                target.parent.mkdir(parents=True, exist_ok=True)
                if mirror:
                    _from_mirror(entry, Path(mirror).expanduser().absolute(), target)
                elif not _from_cache(entry, target):
                    _from_address(entry, target, inputs / MANIFEST)
    except OSError as error:
        raise WhychainError(
            f"{downloads} cannot be made: {error}. Check the free space and permissions there and in the cache "
            "(WHYCHAIN_CACHE), and run again."
        ) from error


@contextmanager
def fetched(inputs: Path) -> Iterator[list[Source]]:
    """The sources of a folder of inputs, for use outside the pipeline. Their copies last as long as the block."""
    with tempfile.TemporaryDirectory() as scratch:
        downloads = Path(scratch) / "downloads"
        fetch(inputs, downloads)
        yield list_sources(inputs, downloads)


def fingerprint(path: Path) -> tuple[int, str]:
    """Size and SHA-256. A folder's are its files' total, and the hash of their `sha256sum` lines in path order."""
    if path.is_file():
        return path.stat().st_size, sha256(path)
    names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    listing = "".join(f"{sha256(path / name)}  {name}\n" for name in names)
    return sum((path / name).stat().st_size for name in names), hashlib.sha256(listing.encode()).hexdigest()


def _from_mirror(entry: Download, mirror: Path, target: Path) -> None:
    copy = mirror / entry.file
    remedy = f"Put the contents of {entry.url} there, or unset {MIRROR} to download it."
    if not copy.exists():
        raise WhychainError(f"{copy} is missing from the mirror. {remedy}")
    try:
        _install(entry, copy, target)
    except Mismatch as error:
        raise WhychainError(f"{copy} is not the pinned copy: {error}. {remedy}") from error


def _cached(entry: Download) -> Path:
    return cache_folder("downloads") / f"{entry.sha256}-{PurePosixPath(entry.file).name}"


def _from_cache(entry: Download, target: Path) -> bool:
    try:
        _install(entry, _cached(entry), target)
    except FileNotFoundError:
        return False
    except Mismatch as error:
        warn(f"the cached copy of {entry.file} is damaged ({error}), so it is downloaded again.")
        return False
    return True


def _from_address(entry: Download, target: Path, manifest: Path) -> None:
    """Each run downloads into a folder of its own and renames the checked file into the cache, so needs no lock."""
    http = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=TIMEOUT, chunk_size=2**16)

    def attempt(url: str, output: str, fetcher: pooch.Pooch) -> None:
        http(url, output, fetcher)
        _install(entry, Path(output), target)

    failure = f"{entry.file} could not be downloaded from {entry.url}"
    offline = f"or set {MIRROR} to a folder that holds {entry.file}."
    name = PurePosixPath(entry.file).name
    try:
        with atomic(_cached(entry)) as draft:
            # Pooch gets no hash, since `attempt` checks it, and for an archive only after unpacking.
            fetcher = pooch.Pooch(draft.parent, "", {name: None}, {name: entry.url}, retry_if_failed=RETRIES)
            Path(fetcher.fetch(name, downloader=attempt)).replace(draft)
    except Mismatch as error:
        raise WhychainError(
            f"{failure}: {error}. It was cut short or has changed. Run again, correct {manifest}, {offline}"
        ) from error
    except requests.HTTPError as error:
        answer = f"{error.response.status_code} {error.response.reason}" if error.response is not None else error
        raise WhychainError(
            f"{failure}: the server answered {answer}. Try later, correct {manifest}, {offline}"
        ) from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise WhychainError(f"{failure}: the transfer was cut short. Run again, {offline}") from error
    except requests.RequestException as error:
        raise WhychainError(
            f"{failure}: the connection failed ({type(error).__name__}). Check the network and any proxy, {offline}"
        ) from error


def _install(entry: Download, copy: Path, target: Path) -> None:
    """Make the target from a copy, then check it: what is checked is what will be read."""
    if not entry.members:
        shutil.copyfile(copy, target)
    else:
        shutil.rmtree(target, ignore_errors=True)  # an earlier attempt's
        target.mkdir()
        (_copy_members if copy.is_dir() else _unpack_members)(entry, copy, target)
    size, digest = fingerprint(target)
    if (size, digest) != (entry.bytes, entry.sha256):
        raise Mismatch(
            f"expected {entry.bytes:,} bytes with SHA-256 {entry.sha256}; found {size:,} bytes with SHA-256 {digest}"
        )


def _is_member(entry: Download, path: PurePosixPath) -> bool:
    return ".." not in path.parts and any((PurePosixPath("/") / path).match(f"/{member}") for member in entry.members)


def _copy_members(entry: Download, folder: Path, target: Path) -> None:
    for file in folder.rglob("*"):
        path = PurePosixPath(file.relative_to(folder).as_posix())
        if file.is_file() and _is_member(entry, path):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target / path)


def _unpack_members(entry: Download, archive: Path, target: Path) -> None:
    try:
        with tarfile.open(archive, "r:gz") as tar:
            for member in tar:
                path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
                if member.isfile() and _is_member(entry, path) and (contents := tar.extractfile(member)):
                    (target / path).parent.mkdir(parents=True, exist_ok=True)
                    with (target / path).open("wb") as file:
                        shutil.copyfileobj(contents, file)
    except (tarfile.TarError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Mismatch("it is not a whole .tar.gz archive") from error
