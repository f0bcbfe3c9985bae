"""The user's files and folders, as a stream of documents."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from whychain.corpora.sources import visible_files
from whychain.corpora.tables import TABLE_SUFFIXES, column_name, read_table
from whychain.errors import WhychainError
from whychain.progress import warn

STDIN = "-"
TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
MAX_BYTES = 100_000_000  # of a file that is read whole, which a table is not
NEEDS_EXTRA = 'reading it needs the "documents" extra. Install whychain again, with [documents] after its path.'

Report = Callable[[WhychainError], None]


class Document(NamedTuple):
    text: str
    source: str
    row: int | None = None
    size: int = 0  # about how many bytes of input it stands for


def typed_documents(texts: Sequence[str]) -> Iterator[Document]:
    """Their source is "text", or with several "text 1", "text 2" and so on."""
    for number, text in enumerate(texts, 1):
        source = f"text {number}" if len(texts) > 1 else "text"
        yield Document(valid(text, f"The {source}"), source, size=len(text))


def valid(text: str, name: str) -> str:
    """An argument that is not UTF-8 reaches Python with halves of characters in it."""
    if re.search("[\ud800-\udfff]", text):
        raise WhychainError(f"{name} is not valid Unicode. Give it in UTF-8.")
    return text


def list_files(paths: Iterable[str], column: str | None, report: Report) -> list[str]:
    """Each file once. From a folder come those of the kinds that are read, and tables only if a column is named."""
    files: dict[Path, str] = {}
    suffixes = (*TEXT_SUFFIXES, *_CONVERTERS, *(TABLE_SUFFIXES if column else ()))
    for given in paths:
        folder, found = Path(given), [given]
        if given != STDIN and folder.is_dir():
            try:
                inside = sorted(visible_files(folder))
            except OSError as error:
                report(WhychainError(f"{error.filename} cannot be read: {error.strerror}."))
                continue
            found = [f"{given.rstrip('/')}/{path.relative_to(folder)}" for path in inside]
            if others := [name for name in found if not name.lower().endswith(suffixes)]:
                named = ", ".join(others[:5]) + (f" and {len(others) - 5:,} more" if len(others) > 5 else "")
                warn(f"not read: {named}. From a folder come {', '.join(suffixes)}; tables need --column.")
                found = [name for name in found if name.lower().endswith(suffixes)]
            if not found:
                report(WhychainError(f"{given} holds no document to read."))
        for name in found:
            files.setdefault(Path(name).absolute(), name)
    return list(files.values())


def total_size(files: Iterable[str]) -> int:
    return sum(Path(name).stat().st_size for name in files if Path(name).is_file())


def read_files(files: Iterable[str], column: str | None, report: Report) -> Iterator[Document]:
    """A fault is reported, and the next file is read."""
    for name in files:
        try:
            yield from _read(valid(name, f"The name {name!a}"), column)
        except OSError as error:
            report(WhychainError(f"{name} cannot be read: {error.strerror}."))
        except WhychainError as error:
            report(error)


def _read(name: str, column: str | None) -> Iterator[Document]:
    path = Path(name)
    suffix = path.suffix.lower()
    if name == STDIN:
        yield _plain(sys.stdin.buffer, name)
    elif suffix in TABLE_SUFFIXES:
        yield from _cells(name, column)
    elif (size := path.stat().st_size) > MAX_BYTES:
        raise _too_large(name)
    elif suffix in _CONVERTERS:
        yield Document(_converted(name, _CONVERTERS[suffix]), name, size=size)
    elif suffix in ("", ".log", *TEXT_SUFFIXES):
        with path.open("rb") as file:
            yield _plain(file, name)
    else:
        raise WhychainError(
            f"{name}: cannot read this kind of file. Save it as .txt, .md, .docx, .pdf, .csv or .jsonl."
        )


def _too_large(name: str) -> WhychainError:
    return WhychainError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB. Split it into smaller files.")


def _plain(file: BinaryIO, name: str) -> Document:
    """Line endings stay as they are, so that offsets fit the file."""
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _too_large(name)
    problem = WhychainError(f"{name} is not UTF-8 text. Save it again as UTF-8.")
    if b"\0" in content:
        raise problem
    try:
        return Document(content.decode("utf-8-sig"), name, size=len(content))
    except UnicodeDecodeError as error:
        raise problem from error


def _cells(name: str, column: str | None) -> Iterator[Document]:
    if not column:
        raise WhychainError(f"{name} is a table. Name the column that holds the text, with --column.")
    key = column_name(column)
    for row in read_table(Path(name), (key,), name=name):
        yield Document(row.values[key], name, row.number, sum(map(len, row.values.values())))


def _converted(name: str, convert: Callable[[str], str]) -> str:
    try:
        text = convert(name)
    except ImportError as error:
        raise WhychainError(f"{name}: {NEEDS_EXTRA}") from error
    except Exception as error:  # these libraries raise a different error for each kind of damage
        raise WhychainError(
            f"{name} cannot be read ({type(error).__name__}). It may be damaged or have a password: save it again."
        ) from error
    if not text.strip():
        raise WhychainError(f"{name} has no text outside tables and pictures. If it is a scan, run OCR on it first.")
    return text.encode(errors="replace").decode()  # a PDF's fonts can give half a character


def _word(name: str) -> str:
    from whychain.app.word import read_word

    return read_word(name)


def _pdf(name: str) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages = [page.extract_text().rstrip() for page in pypdf.PdfReader(name).pages]
    if any(pages) and (blank := [str(number) for number, page in enumerate(pages, 1) if not page]):
        warn(f"{name}: no text on page {', '.join(blank)}. If it is a scan, run OCR on it first.")
    return "\n".join(pages)


_CONVERTERS = {".docx": _word, ".pdf": _pdf}
