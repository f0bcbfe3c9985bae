"""ExCAR's causal logical graph for a pair (section 3.1), and the chains in it (section 3.2.2), on node ids."""

from collections.abc import Iterator
from itertools import islice, pairwise

from whychain.evidence.causal_paths import Anchors, CausalPaths, Nodes

CANDIDATES_PER_CHAIN = 16  # how many of the cheapest paths are offered to the logical graph, for each chain wanted


class LogicalGraph:
    """A pair's evidence events and the rules among them. It stays acyclic, and within `max_events`."""

    def __init__(self, max_events: int) -> None:
        self._max_events = max_events
        self._effects: dict[int, set[int]] = {}

    def add(self, path: Nodes) -> bool:
        """Take in a simple path if it fits, and say whether it did."""
        if len(self._effects.keys() | path) > self._max_events:
            return False
        for place, event in enumerate(path):
            if place and not self._descendants(event).isdisjoint(path[:place]):
                return False  # any new cycle would have to lead from an event of the path to an earlier one
        for event in path:
            self._effects.setdefault(event, set())
        for cause, effect in pairwise(path):
            self._effects[cause].add(effect)
        return True

    def chains(self, starts: Anchors, ends: Anchors, depth: int) -> Iterator[Nodes]:
        """The paths of 1 to `depth` edges from a start to an end, by depth-first search."""
        stack: list[Nodes] = [(event,) for event in self._effects if event in starts]
        while stack:
            path = stack.pop()
            if len(path) > 1 and path[-1] in ends:
                yield path
            if len(path) <= depth:
                stack.extend((*path, effect) for effect in self._effects[path[-1]])

    def _descendants(self, event: int) -> set[int]:
        found: set[int] = set()
        stack = [event]
        while stack:
            new = self._effects.get(stack.pop(), set()) - found
            found |= new
            stack.extend(new)
        return found


def find_chains(
    paths: CausalPaths, starts: Anchors, ends: Anchors, *, depth: int, max_events: int, max_chains: int
) -> list[Nodes]:
    """The evidence events of each chain from the cause's anchors to the effect's, best first."""
    graph = LogicalGraph(max_events)
    taken = 0
    for path in islice(paths.search(starts, ends, min(depth, max_events - 1)), CANDIDATES_PER_CHAIN * max_chains):
        taken += graph.add(path)
        if taken == max_chains:  # a dearer path could add only dearer chains
            break
    chains = sorted(graph.chains(starts, ends, depth), key=lambda path: (paths.cost(path, starts, ends), path))
    return chains[:max_chains]
