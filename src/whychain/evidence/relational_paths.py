"""LSIN's relational path (section 3.3.1): a shortest path between two concepts, on node ids."""

from collections.abc import Iterator
from hashlib import blake2b

import numpy as np

from whychain.evidence.frontier import Frontier
from whychain.graphs.adjacency import Adjacency, run_starts

_FIRST_BITE = 8  # nodes of a frontier expanded before looking for a meeting; each next bite is four times as many


class _Draws:
    """Choices that depend only on the seed and the two ends."""

    def __init__(self, seed: int, one: int, other: int) -> None:
        self._state = int.from_bytes(blake2b(b"%d %d %d" % (seed, one, other)).digest())

    def below(self, count: int) -> int:
        self._state, drawn = divmod(self._state, count)
        return drawn

    def pick(self, nodes: np.ndarray) -> int:
        return nodes.item(self.below(len(nodes)))


class RelationalPaths:
    """Searches one undirected graph, breadth-first from both ends. An instance serves one thread."""

    def __init__(self, links: Adjacency) -> None:
        self._links = links
        self._degrees = links.degrees()
        # For each end, 1 + the distance of every node seen from it, or 0. All are 0 between searches.
        self._levels = (np.zeros(len(links), np.int8), np.zeros(len(links), np.int8))

    def shortest(self, start: int, end: int, *, max_length: int, seed: int) -> tuple[int, ...]:
        """The nodes of a shortest path of 1 to `max_length` edges, or none. Swapping the ends reverses it."""
        if start > end:
            return self.shortest(end, start, max_length=max_length, seed=seed)[::-1]
        if start == end:
            return ()
        draws = _Draws(seed, start, end)
        rings = ([np.array([start])], [np.array([end])])  # the nodes at each distance from each end
        try:
            self._levels[0][start] = self._levels[1][end] = 1
            meeting = self._meet(rings, max_length, draws)
            if meeting is None:
                return ()
            back = self._walk_home(meeting, 0, rings[0], draws)
            return (*reversed(back), meeting, *self._walk_home(meeting, 1, rings[1], draws))
        finally:
            for levels, side in zip(self._levels, rings, strict=True):
                for ring in side:
                    levels.put(ring, 0)

    def _meet(self, rings: tuple[list[np.ndarray], ...], max_length: int, draws: _Draws) -> int | None:
        """Grow the rings until an edge joins the two outermost. Return its node in the ring that was not growing."""
        volumes = [self._degrees.item(side[0].item()) for side in rings]
        for length in range(1, max_length + 1):
            side = int(volumes[1] < volumes[0])
            if not volumes[side]:
                break
            reached = []
            for targets in self._bites(rings[side][-1], draws):
                met = targets[self._levels[1 - side].take(targets).nonzero()[0]]
                if len(met):
                    return draws.pick(met)
                reached.append(targets)
            if length < max_length:
                ring = np.concatenate(reached)
                if len(rings[side]) > 1:  # the neighbours of an end are already distinct and new
                    ring = np.sort(ring[self._levels[side].take(ring) == 0])
                    ring = ring[run_starts(ring)]
                rings[side].append(ring)
                self._levels[side].put(ring, len(rings[side]))
                volumes[side] = int(self._degrees.take(ring).sum())
        return None

    def _bites(self, ring: np.ndarray, draws: _Draws) -> Iterator[np.ndarray]:
        """The ring's neighbours in growing portions, from a drawn node on. Most searches need only the first."""
        if len(ring) == 1:
            yield self._links.neighbours(ring.item())
            return
        first = draws.below(len(ring))
        ring = np.concatenate([ring[first:], ring[:first]])
        done, bite = 0, _FIRST_BITE
        while done < len(ring):
            yield Frontier(self._links, ring[done : done + bite]).targets()
            done, bite = done + bite, bite * 4

    def _walk_home(self, node: int, side: int, rings: list[np.ndarray], draws: _Draws) -> list[int]:
        """One node from each ring between a node and one end, outermost first."""
        levels = self._levels[side]
        walk = []
        for level in range((levels.item(node) or len(rings) + 1) - 1, 0, -1):
            options = rings[level - 1]
            if len(options) > 1:
                options = self._links.neighbours(node)
                options = options[levels.take(options) == level]
            node = draws.pick(options)
            walk.append(node)
        return walk
