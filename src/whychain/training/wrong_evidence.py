"""A control that tells knowledge from extra layers: the same evidence, dealt to other pairs."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

from whychain.records import Description, Evidence, Example

Key = tuple[str, int]  # an example, and one of its pairs or events
T = TypeVar("T")


def misdeal(
    examples: Sequence[Example], evidence: Mapping[str, Sequence[Evidence]], seed: int
) -> dict[str, list[Evidence]]:
    """Each pair gets another's chains and path, and each event another's description, the same in all its pairs."""
    of_pairs: dict[Key, Evidence] = {}
    of_events: dict[Key, Description] = {}
    for example in examples:
        for number, ((first, second), found) in enumerate(zip(example.pairs, evidence[example.id], strict=True)):
            of_pairs[example.id, number] = found
            of_events |= {(example.id, first): found.first, (example.id, second): found.second}
    draws = random.Random(seed)
    of_pairs, of_events = _pass_on(of_pairs, draws), _pass_on(of_events, draws)
    return {
        example.id: [
            of_pairs[example.id, number]._replace(first=of_events[example.id, one], second=of_events[example.id, other])
            for number, (one, other) in enumerate(example.pairs)
        ]
        for example in examples
    }


def _pass_on(values: dict[Key, T], draws: random.Random) -> dict[Key, T]:
    """Round a random circle, so that none keeps its own."""
    circle = draws.sample(sorted(values), len(values))
    return {key: values[circle[place - 1]] for place, key in enumerate(circle)}
