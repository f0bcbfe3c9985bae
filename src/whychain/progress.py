"""Progress bars and warnings, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")
_SILENT = ContextVar("silent", default=False)


def track(items: Iterable[T], description: str, total: int | None = None, unit: str = "it") -> Iterator[T]:
    """Yield the items under a progress bar, which a log file gets twice a minute."""
    yield from bar(iterable=items, desc=description, total=total, unit=unit)


def bar(**options: Any) -> tqdm:
    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(mininterval=interval, maxinterval=60, dynamic_ncols=True, disable=_SILENT.get(), **options)


@contextmanager
def without_bars() -> Iterator[None]:
    """For the small steps of a job that has a bar of its own."""
    token = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(token)


def warn(message: str) -> None:
    tqdm.write(f"warning: {message}", file=sys.stderr)
