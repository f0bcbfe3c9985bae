"""Fit a long text into the encoder's window, around a pair of events."""

from collections.abc import Sequence

import numpy as np


def window_around(first: Sequence[int], second: Sequence[int], special: Sequence[bool], size: int) -> list[int]:
    """The positions of the `size` tokens to keep, in order. The events and special tokens must fit.

    The words between the events come first, then those outside, each by nearness to an event. So events too far
    apart for one stretch keep the words that follow the one and those that lead up to the other.
    """
    positions = np.arange(len(special))
    events = np.array(sorted({*first, *second}))
    after = np.searchsorted(events, positions).clip(max=len(events) - 1)
    distance = np.minimum(abs(events[after] - positions), abs(events[(after - 1).clip(min=0)] - positions))
    outside = (positions < events[0]) | (positions > events[-1])
    rank = np.where(special, -1, distance + outside * len(positions))
    return sorted(np.argsort(rank, kind="stable")[:size].tolist())
