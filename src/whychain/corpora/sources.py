"""What a folder of inputs holds: the downloads that its manifest pins, and its own files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field, TypeAdapter, ValidationError, field_validator
from ruamel.yaml import YAML, YAMLError

from whychain.config import Settings
from whychain.errors import WhychainError

MANIFEST = "manifest.yaml"
NOT_DATA = {"thumbs.db", "desktop.ini", "icon\r", "__macosx", "__pycache__"}


@dataclass(frozen=True)
class Source:
    """A file or folder to read. The files of one corpus share a name; a user's file is named by its relative path."""

    name: str
    path: Path
    format: str = ""  # empty for a user's file, whose format follows from its name and contents
    role: str = ""


class Download(Settings):
    """One entry of a manifest. `file` is its path in the folder of downloads, and in a mirror.

    With `members`, `url` is a .tar.gz with one top folder, `file` is a folder of the files in it that match those
    patterns, and `bytes` and `sha256` pin these files, so the archive itself need not be byte-stable.
    """

    name: str
    format: str
    role: Literal["", "train", "validation", "test"] = ""
    file: str
    url: str = Field(pattern="^https?://")
    bytes: int = Field(gt=0)
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    members: tuple[str, ...] = ()
    licence: str = ""

    @field_validator("file", "members")
    @classmethod
    def stays_inside(cls, value: str | tuple[str, ...]) -> str | tuple[str, ...]:
        for path in map(PurePosixPath, [value] if isinstance(value, str) else value):
            if path.is_absolute() or ".." in path.parts or not path.parts:
                raise ValueError('expected a relative path without ".."')
        return value


def read_manifest(inputs: Path) -> list[Download]:
    """The downloads that a folder of inputs pins; none if it has no manifest."""
    path = inputs / MANIFEST
    if not path.is_file():
        return []
    try:
        entries = TypeAdapter(list[Download]).validate_python(YAML(typ="safe").load(path))
    except YAMLError as error:
        raise WhychainError(f"{path} is not valid YAML in UTF-8: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f", entry {part + 1}" if isinstance(part, int) else f', "{part}"' for part in first["loc"][:2])
        raise WhychainError(f"{path}{place}: {first['msg']}. See docs/data.md for an example.") from error
    files = [entry.file for entry in entries]
    for number, file in enumerate(files):
        if file in files[:number]:
            raise WhychainError(f'{path}, entry {number + 1}: "{file}" is listed twice. Give each its own "file".')
    return entries


def list_sources(inputs: Path, downloads: Path) -> list[Source]:
    """The manifest's entries in its order, then the folder's own files by name.

    Files of every type are listed: it is for their reader to refuse the ones that it does not know.
    """
    if not inputs.is_dir():
        raise WhychainError(f"{inputs} is not a folder. Make it and put the data there: see docs/data.md.")
    sources = [Source(entry.name, downloads / entry.file, entry.format, entry.role) for entry in read_manifest(inputs)]
    for source in sources:
        if not source.path.exists():
            raise WhychainError(f"{source.path} is missing. Run `dvc repro` to fetch it.")
    names = sorted(path.relative_to(inputs).as_posix() for path in data_files(inputs))
    sources += [Source(name, inputs / name) for name in names if name != MANIFEST]
    if not sources:
        raise WhychainError(f"{inputs} holds no data. Put the files there: see docs/data.md.")
    return sources


def data_files(folder: Path) -> Iterator[Path]:
    """The visible files of a folder of inputs, without a README."""
    for path in visible_files(folder):
        if not path.exists():
            raise WhychainError(f"{path} is a link to {path.readlink()}, which is missing. Mend or remove the link.")
        if path.name.lower() != "readme.md":
            yield path


def visible_files(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """The files under a folder, through links, without hidden files or what editors and systems leave."""
    above |= {folder.resolve()}
    for path in folder.iterdir():
        if path.name.startswith((".", "~$")) or path.name.endswith("~") or path.name.lower() in NOT_DATA:
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in above:
            yield from visible_files(path, above)
