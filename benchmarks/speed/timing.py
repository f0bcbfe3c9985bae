"""Time two ways of doing one job."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from whychain.errors import WhychainError

REPEATS = 3


class Timed(NamedTuple):
    seconds: float  # the median
    result: Any


class Rates(NamedTuple):
    ours: float
    baseline: float
    unit: str
    agreement: str


def race(*ways: Callable[[], Any]) -> list[Timed]:
    """Run them in turn, so that a change in the machine's load falls on all alike."""
    times: list[list[float]] = [[] for _ in ways]
    results = [None] * len(ways)
    for _ in range(REPEATS):
        for number, way in enumerate(ways):
            gc.collect()
            started = time.perf_counter()
            results[number] = way()
            times[number].append(time.perf_counter() - started)
    return [Timed(statistics.median(seconds), result) for seconds, result in zip(times, results, strict=True)]


def agreed(holds: bool, finding: str) -> str:
    """A faster way that gives other outputs has no ratio."""
    if not holds:
        raise WhychainError(f"The outputs do not agree: {finding}.")
    return finding
