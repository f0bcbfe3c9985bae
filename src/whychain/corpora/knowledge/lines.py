"""The lines of a plain, gzipped or zipped text file, with errors that name it."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from whychain.corpora.sources import Source
from whychain.errors import WhychainError


@contextmanager
def open_text(source: Source) -> Iterator[IO[str]]:
    """Open a file as UTF-8. A .gz is unpacked as it is read, and so is the one file in a .zip."""
    path, suffix = source.path, source.path.suffix.lower()
    try:
        with ExitStack() as stack:
            if suffix == ".zip":
                archive = stack.enter_context(zipfile.ZipFile(path))
                if len(names := archive.namelist()) != 1:
                    raise WhychainError(f"{path} holds {len(names)} files; expected one. Unpack it.")
                yield stack.enter_context(io.TextIOWrapper(archive.open(names[0]), encoding="utf-8-sig"))
            else:
                yield stack.enter_context((gzip.open if suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise WhychainError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise WhychainError(f"{path} is cut short or is not a {suffix} file. Copy or download it again.") from error
    except OSError as error:
        raise WhychainError(f"{path} cannot be read: {error.strerror}.") from error


def read_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers and without their ends. There must be one."""
    empty = True
    with open_text(source) as file:
        for number, line in enumerate(file, 1):
            if not line.isspace():
                empty = False
                yield number, line.rstrip("\n")
    if empty:
        raise WhychainError(f"{source.path} is empty. Fill it, or delete it.")


def read_cells(source: Source, *columns: str) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of a file that has these tab-separated columns, no header and no quoting."""
    for number, line in read_lines(source):
        cells = line.split("\t")
        if len(cells) != len(columns):
            expected = f"{len(columns)} cells between tabs ({', '.join(columns)})"
            raise line_error(source, number, f"expected {expected}; found {len(cells)}")
        yield number, cells


def line_error(source: Source, number: int, cause: str) -> WhychainError:
    return WhychainError(f"{source.path}, line {number}: {cause}. Mend or delete the line.")
