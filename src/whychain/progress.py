"""Progress bars and warnings, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Iterable[T], description: str, total: int | None = None, unit: str = "it") -> Iterator[T]:
    """Yield the items under a progress bar, which a log file gets twice a minute."""
    interval = 0.2 if sys.stderr.isatty() else 30
    yield from tqdm(items, description, total, unit=unit, mininterval=interval, maxinterval=60, dynamic_ncols=True)


def warn(message: str) -> None:
    tqdm.write(f"warning: {message}", file=sys.stderr)
