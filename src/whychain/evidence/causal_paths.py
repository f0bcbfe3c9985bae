"""Paths of the causal event graph from one set of anchors to another, cheapest first.

Costs are whole thousandths of a cosine, so that sums are exact and ties fall the same way on every machine.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

import numpy as np

from whychain.evidence.frontier import Frontier
from whychain.graphs.adjacency import Adjacency, run_starts

Anchors = Mapping[int, float]  # the cosine of each anchor, by node
Nodes = tuple[int, ...]

EVENT_COST = 100  # of each event on a path
HUB_COST = 20  # of each binary digit of an event's degree

_COST_BITS = 24
_UNREACHABLE = 1 << (_COST_BITS - 1)
_MANY_OPTIONS = 256


def anchor_cost(similarity: float) -> int:
    return max(0, round(1000 * (1 - similarity)))


class _Costs:
    """The least cost of finishing a path from each of some nodes, the node's own cost included."""

    def __init__(self, nodes: np.ndarray, costs: np.ndarray) -> None:
        packed = nodes.astype(np.int64) << _COST_BITS | costs
        packed.sort()
        nodes = packed >> _COST_BITS
        cheapest = run_starts(nodes)
        self.nodes, self.costs = nodes[cheapest], packed[cheapest] & ((1 << _COST_BITS) - 1)

    def of(self, nodes: np.ndarray) -> np.ndarray:
        places = self.nodes.searchsorted(nodes)
        found = self.nodes.take(places, mode="clip") == nodes
        return np.where(found, self.costs.take(places, mode="clip"), _UNREACHABLE)


class CausalPaths:
    """Searches one graph, given by its edges each way. An instance serves one thread."""

    def __init__(self, effects: Adjacency, causes: Adjacency) -> None:
        self._effects, self._causes = effects, causes
        digits = np.frexp(effects.degrees() + causes.degrees())[1]
        self._tolls = (EVENT_COST + HUB_COST * digits).astype(np.int32)
        self._marks = np.zeros(len(effects), bool)

    def cost(self, path: Nodes, starts: Anchors, ends: Anchors) -> int:
        """How far the path's ends are from the pair's events, plus a toll for each event that grows with its degree."""
        return anchor_cost(starts[path[0]]) + sum(map(self._tolls.item, path)) + anchor_cost(ends[path[-1]])

    def search(self, starts: Anchors, ends: Anchors, depth: int) -> Iterator[Nodes]:
        """Every simple path of 1 to `depth` edges from a start to an end, in the order of (cost, nodes).

        This is A* over the edges that the breadth-first search left, so a path is worked out only when asked for.
        """
        tables = self._costs_to_finish(list(starts), ends, depth) if starts and ends else None
        if tables is None:
            return
        # An entry is (least total cost, path, cost so far, the options after its own); a finished path has none.
        heap: list[tuple[int, Nodes, bool, int, Iterator[tuple[int, int]]]] = []

        def offer_next(path: Nodes, spent: int, options: Iterator[tuple[int, int]]) -> None:
            for rest, node in options:
                if node not in path:
                    heappush(heap, (spent + rest, (*path, node), True, spent, options))
                    return

        def extend(path: Nodes, spent: int) -> None:
            offer_next(path, spent, self._options(path, ends, tables[: depth - len(path) + 1]))

        for start in np.array(list(starts))[tables[depth].of(np.array(list(starts))) < _UNREACHABLE].tolist():
            extend((start,), anchor_cost(starts[start]) + self._tolls.item(start))
        while heap:
            _, path, unfinished, spent, options = heappop(heap)
            if not unfinished:
                yield path
                continue
            offer_next(path[:-1], spent, options)
            spent += self._tolls.item(path[-1])
            if path[-1] in ends:
                heappush(heap, (spent + anchor_cost(ends[path[-1]]), path, False, spent, iter(())))
            if len(path) <= depth:
                extend(path, spent)

    def _options(self, path: Nodes, ends: Anchors, tables: list[_Costs]) -> Iterator[tuple[int, int]]:
        """(least cost to finish, node) for the nodes that may follow the path, ascending."""
        nodes = self._effects.neighbours(path[-1])
        costs = tables[-1].of(nodes)
        viable = (costs < _UNREACHABLE).nonzero()[0]
        if len(viable) > _MANY_OPTIONS and len(tables) > 1:
            # A hub's effects may only lead back into the path. Rule those out together, not one by one.
            others = {node: similarity for node, similarity in ends.items() if node not in path}
            exact = self._costs_to_finish([path[-1]], others, len(tables), avoid=path) if others else None
            if exact is None:
                return iter(())
            costs = exact[-2].of(nodes)
            viable = (costs < _UNREACHABLE).nonzero()[0]
        viable = viable[costs[viable].argsort(kind="stable")]
        return zip(costs[viable].tolist(), nodes[viable].tolist(), strict=True)

    def _costs_to_finish(self, starts: list[int], ends: Anchors, depth: int, avoid: Nodes = ()) -> list[_Costs] | None:
        """Item n holds the costs of finishing within n edges, for the nodes that a start reaches in `depth` - n.

        None if no start leads to an end. Nodes may repeat in these walks, so the costs are lower bounds.
        """
        last = np.array(list(ends), np.int32)
        layers = self._layers(np.array(starts, np.int32), last, depth)
        if layers is None:
            return None
        final = self._tolls.take(last) + [anchor_cost(similarity) for similarity in ends.values()]
        tables = [_Costs(last, final)]
        for causes, effects in reversed(layers):
            rest = tables[-1].of(effects)
            viable = rest < _UNREACHABLE
            if avoid:
                viable &= ~np.isin(effects, avoid)
            causes = causes[viable]
            costs = self._tolls.take(causes) + rest[viable]
            tables.append(_Costs(np.concatenate([last, causes]), np.concatenate([final, costs])))
        return tables

    def _layers(self, starts: np.ndarray, ends: np.ndarray, depth: int) -> list[tuple[np.ndarray, np.ndarray]] | None:
        """For each step of a path, the (causes, effects) of the edges that it may take. None if there is no path.

        Breadth-first from both ends: each round expands the side with fewer edges, which keeps clear of hubs.
        """
        early: list[tuple[np.ndarray, np.ndarray]] = []
        late: list[tuple[np.ndarray, np.ndarray]] = []
        ahead, behind = Frontier(self._effects, starts), Frontier(self._causes, ends)
        for _ in range(depth - 1):
            if ahead.volume <= behind.volume:
                early.append((ahead.origins(), ahead.targets()))
                ahead = Frontier(self._effects, _distinct(early[-1][1]))
            else:
                late.insert(0, (behind.targets(), behind.origins()))
                behind = Frontier(self._causes, _distinct(np.concatenate([ends, late[0][0]])))
        near, far = (ahead, behind) if ahead.volume <= behind.volume else (behind, ahead)
        targets = near.targets()
        meet = self._among(targets, far.nodes)
        if not meet.any() and not (early and self._among(np.concatenate([step for _, step in early]), ends).any()):
            return None
        middle = (near.origins()[meet], targets[meet])
        return [*early, middle if near is ahead else middle[::-1], *late]

    def _among(self, nodes: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        self._marks.put(wanted, True)
        found = self._marks.take(nodes)
        self._marks.put(wanted, False)
        return found


def _distinct(nodes: np.ndarray) -> np.ndarray:
    nodes = np.sort(nodes)
    return nodes[run_starts(nodes)]
