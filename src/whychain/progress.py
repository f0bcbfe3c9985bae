"""Progress bars and warnings, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TextIO, TypeVar

from tqdm import tqdm

T = TypeVar("T")
_SILENT = ContextVar("silent", default=False)


def track(items: Iterable[T], description: str, total: int | None = None, unit: str = "it") -> Iterator[T]:
    """Yield the items under a progress bar, which a log file gets twice a minute."""
    yield from bar(iterable=items, desc=description, total=total, unit=unit)


def bar(**options: Any) -> tqdm:
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(mininterval=interval, maxinterval=60, dynamic_ncols=True, disable=_SILENT.get(), **options)


def passing_bar(**options: Any) -> tqdm:
    """A bar that a terminal erases at the end, and that a log file gets only if the job is long."""
    return bar(leave=False, delay=0 if sys.stderr.isatty() else 2, **options)


@contextmanager
def without_bars() -> Iterator[None]:
    """For the small steps of a job that has a bar of its own."""
    token = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(token)


def say(text: str, file: TextIO) -> None:
    """Print above any bar on the terminal."""
    (tqdm.write if sys.stderr.isatty() else print)(text, file=file)


def warn(message: str) -> None:
    say(f"warning: {message}", sys.stderr)
