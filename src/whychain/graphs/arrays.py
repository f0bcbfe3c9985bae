"""Columns of numbers and of strings that are mapped from disk, so that opening a graph parses nothing."""

import mmap
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, islice
from pathlib import Path

import numpy as np


def save_array(folder: Path, name: str, values: np.ndarray, dtype: str) -> None:
    np.save(folder / f"{name}.npy", values.astype(dtype, copy=False))


def open_array(folder: Path, name: str) -> np.ndarray:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))  # a plain view indexes faster than a memmap


@contextmanager
def write_strings(folder: Path, name: str) -> Iterator[Callable[[Iterable[str]], None]]:
    """Yield a function that appends strings to a column."""
    offsets = array("q", [0])
    with (folder / f"{name}.utf8").open("wb") as file:

        def extend(texts: Iterable[str]) -> None:
            encoded = [text.encode() for text in texts]
            offsets.extend(islice(accumulate(map(len, encoded), initial=offsets[-1]), 1, None))
            file.write(b"".join(encoded))

        yield extend
    save_array(folder, f"{name}.offsets", np.asarray(offsets), "<i8")


class Strings:
    """A column made by `write_strings`."""

    def __init__(self, folder: Path, name: str) -> None:
        self._offsets = open_array(folder, f"{name}.offsets")
        with (folder / f"{name}.utf8").open("rb") as file:
            # An empty file cannot be mapped.
            self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if self._offsets[-1] else b""

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, row: int) -> str:
        return self._bytes[self._offsets.item(row) : self._offsets.item(row + 1)].decode()

    def find(self, text: str) -> int | None:
        """The row of a text, in a column that is sorted."""
        row = bisect_left(self, text)
        return row if row < len(self) and self[row] == text else None
