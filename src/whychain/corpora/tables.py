"""Users' tables: CSV, TSV and JSON Lines, read a row at a time, with errors that name the row."""

import csv
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import TextIO

from whychain.errors import WhychainError

JSON_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", *JSON_SUFFIXES)
SEPARATORS = ",\t;|"
HEADER_WITHIN = 50  # lines
QUOTING = 'Put a cell that holds a quote or the separator in quotes, and double each quote inside it ("").'

csv.field_size_limit(max(csv.field_size_limit(), 2**24))

Layouts = Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Row:
    """The cells of a row by column name, exactly as written, and where it is: "questions.csv, row 14"."""

    values: dict[str, str]
    place: str

    @property
    def number(self) -> int:
        return int(self.place.rpartition(" ")[2])

    def text(self, column: str) -> str:
        """A cell that must not be empty, without the white space around it."""
        if value := self.values.get(column, "").strip():
            return value
        raise self.error(f'"{column}" is empty. Fill it in, or delete the row.')

    def error(self, message: str) -> WhychainError:
        return WhychainError(f"{self.place}: {message}")


def read_table(path: Path, *layouts: Sequence[str], name: str = "") -> Iterator[Row]:
    """Yield the rows of a table that has all the columns of one of the layouts. Other columns are kept too.

    Messages call it `name`, or else by the last part of its path.
    """
    suffix, name = path.suffix.lower(), name or path.name
    if suffix not in TABLE_SUFFIXES:
        raise WhychainError(
            f'{name}: cannot read this kind of file. Save it as "CSV UTF-8" (.csv), TSV (.tsv) or JSON Lines (.jsonl).'
        )
    read = _json_rows if suffix in JSON_SUFFIXES else _separated_rows
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = read(file, name, layouts or [()])
            first = next(rows, None)
            if first is None:
                raise WhychainError(f"{name} is empty: it has no rows of data. Add some, or delete the file.")
            yield first
            yield from rows
    except UnicodeDecodeError as error:
        raise WhychainError(
            f'{name} is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, "CSV UTF-8").'
        ) from error
    except OSError as error:
        raise WhychainError(f"{path} cannot be read: {error.strerror}.") from error


def column_name(cell: str) -> str:
    """The name that a heading stands for: "Event 1 Start" is event1_start."""
    name = "_".join(re.findall(r"[^\W_]+", cell.lower()))
    return re.sub(r"_(?=\d)", "", name)


def _missing(names: Collection[str], layouts: Layouts) -> list[str]:
    """What the nearest layout lacks."""
    return min(([column for column in layout if column not in names] for layout in layouts), key=len)


def _check_columns(names: list[str], layouts: Layouts, place: str) -> None:
    named = [name for name in names if name]
    if missing := _missing(named, layouts):
        lacking = " or ".join(f'"{column}"' for column in missing)
        found = ", ".join(f'"{name[:40]}"' for name in named[:20]) or "none"
        expected = "; or ".join(", ".join(layout) for layout in layouts)
        raise WhychainError(f"{place}: there is no column {lacking}. Found {found}. Name the columns {expected}.")
    if len(set(named)) < len(named):
        repeated = next(name for name in named if named.count(name) > 1)
        raise WhychainError(f'{place}: two columns are named "{repeated}". Rename or delete one.')


def _find_header(lines: list[str], layouts: Layouts) -> tuple[int, str, list[str]] | None:
    """The index, separator and column names of the line that is most like a header, if any line has text."""
    wanted = {column for layout in layouts for column in layout}
    best, best_rank = None, (False, -1)
    for index, line in enumerate(lines):
        if not line.strip(f"{SEPARATORS} \r\n") or re.match(r'"?sep=', line, re.IGNORECASE):
            continue
        splits = {
            separator: [column_name(cell) for cell in next(csv.reader([line], delimiter=separator))]
            for separator in SEPARATORS
        }
        for separator, names in sorted(splits.items(), key=lambda split: -len(split[1])):
            rank = (not _missing(names, layouts), len(wanted.intersection(names)))
            if rank > best_rank:
                best, best_rank = (index, separator, names), rank
        if best_rank[0]:
            break
    return best


def _separated_rows(file: TextIO, name: str, layouts: Layouts) -> Iterator[Row]:
    top = list(islice(file, HEADER_WITHIN))
    header = _find_header(top, layouts)
    if header is None:
        return
    index, separator, names = header
    _check_columns(names, layouts, f"{name}, row {index + 1}")
    width = max((position + 1 for position, column in enumerate(names) if column), default=0)
    # Spaces after separators belong to the cells, unless the header has them too.
    padded = f"{separator} " in top[index]
    reader = csv.reader(chain(top[index + 1 :], file), delimiter=separator, skipinitialspace=padded, strict=True)
    for number in count(index + 2):
        place = f"{name}, row {number}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise WhychainError(f"{place}: a quote is not closed at the end of its cell. {QUOTING}") from error
        if cells is None:
            return
        if not "".join(cells).strip():
            continue
        if len(cells) < width:
            raise WhychainError(
                f"{place}: expected {width} cells, as in the header; found {len(cells)}. "
                "Add the missing cells, or delete the row."
            )
        if "".join(cells[width:]).strip():
            raise WhychainError(f"{place}: expected {width} cells, as in the header; found {len(cells)}. {QUOTING}")
        if column_name(cells[width - 1]) == names[width - 1] and list(map(column_name, cells)) == names:
            continue  # the header again, where two files were joined
        yield Row({column: cell for column, cell in zip(names, cells, strict=False) if column}, place)


def _json_rows(file: TextIO, name: str, layouts: Layouts) -> Iterator[Row]:
    keys: list[str] | None = None
    names: list[str] = []
    for number, line in enumerate(file, 1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            record = json.loads(line, parse_int=str, parse_float=str, parse_constant=lambda _: None)
        except json.JSONDecodeError as error:
            raise WhychainError(
                f"{place}: not JSON at character {error.pos + 1} ({error.msg}). Write one whole object on each line."
            ) from error
        if not isinstance(record, dict):
            raise WhychainError(f"{place}: not a JSON object. Write one object, in braces, on each line.")
        if list(record) != keys:
            keys, names = list(record), [column_name(key) for key in record]
            _check_columns(names, layouts, place)
        cells = [_json_cell(value) for value in record.values()]
        if re.search("[\ud800-\udfff]", "".join(cells)):
            raise WhychainError(f"{place}: a \\u escape is half of a character. Complete it or delete it.")
        yield Row({column: cell for column, cell in zip(names, cells, strict=True) if column}, place)


def _json_cell(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
