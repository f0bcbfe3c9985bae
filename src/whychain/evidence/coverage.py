"""How much evidence was found, and which pairs the causal event graph gives away."""

from collections.abc import Iterable, Mapping, Sequence

from whychain.graphs.events import EventGraph
from whychain.records import Evidence, Example


def coverage(evidence: Mapping[str, Sequence[Evidence]]) -> dict[str, float]:
    """Shares from 0 to 1, which are 0 if there are no pairs. A mention counts once for each pair that it is in."""
    pairs = [found for example in evidence.values() for found in example]
    flags = {
        "pairs_with_chain": [bool(pair.forward or pair.backward) for pair in pairs],
        "mentions_grounded": [event.grounded for pair in pairs for event in (pair.first, pair.second)],
        "pairs_with_path": [bool(pair.path) for pair in pairs],
        "pairs_with_evidence": [bool(pair.forward or pair.backward or pair.path) for pair in pairs],
    }
    return {name: sum(values) / len(values) if values else 0.0 for name, values in flags.items()}


def pairs_in_graph(examples: Iterable[Example], events: EventGraph) -> list[tuple[str, int]]:
    """(example id, pair number) of the pairs whose mentions, normalised, are joined by an edge in either direction."""
    found = []
    for example in examples:
        nodes = [events.find(example.mention(event)) for event in range(len(example.events))]
        for number, (first, second) in enumerate(example.pairs):
            one, other = nodes[first], nodes[second]
            if one is not None and other is not None and (events.rule(one, other) or events.rule(other, one)):
                found.append((example.id, number))
    return found
