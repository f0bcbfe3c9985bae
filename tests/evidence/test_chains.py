import random
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import pytest

from whychain.evidence import causal_paths
from whychain.evidence.causal_paths import CausalPaths
from whychain.evidence.chains import find_chains
from whychain.graphs.adjacency import Adjacency


def searcher(edges, size):
    causes, effects = np.array(list(edges), int).reshape(-1, 2).T
    return CausalPaths(Adjacency.from_edges(causes, effects, size), Adjacency.from_edges(effects, causes, size))


def random_case(seed):
    rng = random.Random(seed)
    size = rng.randint(4, 24)
    graph = nx.gnm_random_graph(size, rng.randint(0, 3 * size), seed=seed, directed=True)
    starts, ends = (
        {node: rng.choice([0.5, 0.6, 0.62, 0.9, 1.0]) for node in rng.sample(range(size), rng.randint(1, 4))}
        for _ in range(2)
    )
    return graph, starts, ends, rng.randint(1, 5)


def ranked_paths(within, graph, starts, ends, depth):
    """NetworkX's simple paths, in the order that docs/evidence.md gives."""

    def cost(path):
        tolls = sum(100 + 20 * graph.degree(node).bit_length() for node in path)
        return round(1000 * (2 - starts[path[0]] - ends[path[-1]])) + tolls

    paths = [
        tuple(path)
        for start in starts.keys() & within
        for end in (ends.keys() & within) - {start}
        for path in nx.all_simple_paths(within, start, end, cutoff=depth)
    ]
    return sorted(paths, key=lambda path: (cost(path), path))


@pytest.mark.parametrize("hub_size", [0, 256])
def test_the_search_gives_networkx_simple_paths_cheapest_first(hub_size, monkeypatch):
    monkeypatch.setattr(causal_paths, "_MANY_OPTIONS", hub_size)
    total = 0
    for seed in range(150):
        graph, starts, ends, depth = random_case(seed)
        expected = ranked_paths(graph, graph, starts, ends, depth)
        assert list(searcher(graph.edges, len(graph)).search(starts, ends, depth)) == expected, seed
        total += len(expected)
    assert total > 1000


@pytest.mark.parametrize(("max_events", "max_chains"), [(2, 3), (4, 1), (5, 3), (8, 3), (8, 20)])
def test_chains_are_those_of_an_acyclic_logical_graph_built_with_networkx(max_events, max_chains):
    for seed in range(80):
        graph, starts, ends, depth = random_case(seed)
        logical = nx.DiGraph()
        for path in ranked_paths(graph, graph, starts, ends, min(depth, max_events - 1))[: 16 * max_chains]:
            larger = nx.compose(logical, nx.DiGraph(pairwise(path)))
            if len(larger) <= max_events and nx.is_directed_acyclic_graph(larger):
                logical = larger
        paths = searcher(graph.edges, len(graph))
        chains = find_chains(paths, starts, ends, depth=depth, max_events=max_events, max_chains=max_chains)
        assert chains == ranked_paths(logical, graph, starts, ends, depth)[:max_chains], seed


def test_an_anchor_of_both_events_is_no_chain():
    assert list(searcher([(0, 1), (1, 0)], 2).search({0: 1.0}, {0: 1.0}, 3)) == []


def test_an_event_without_anchors_has_no_chain():
    paths = searcher([(0, 1)], 2)
    assert list(paths.search({}, {1: 1.0}, 3)) == list(paths.search({0: 1.0}, {}, 3)) == []


def test_a_chain_through_a_hub_comes_after_one_that_avoids_it():
    edges = [(0, 1), (1, 3), (0, 2), (2, 3), *((1, leaf) for leaf in range(4, 50))]
    assert list(searcher(edges, 50).search({0: 1.0}, {3: 1.0}, 3)) == [(0, 2, 3), (0, 1, 3)]


SPOKES = range(3, 100_003)


@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param(
            lambda: [(0, spoke) for spoke in SPOKES] + [(spoke, 1) for spoke in SPOKES],
            [(0, 3, 1), (0, 4, 1), (0, 5, 1)],
            id="a hub at each end",
        ),
        pytest.param(
            lambda: [(0, 1)] + [edge for spoke in SPOKES for edge in [(0, spoke), (spoke, 0)]],
            [(0, 1)],
            id="spokes lead back to the start",
        ),
        pytest.param(
            lambda: [(0, 1)] + [edge for spoke in SPOKES for edge in [(1, spoke), (spoke, 1)]],
            [(0, 1)],
            id="spokes lead back to the end",
        ),
    ],
)
def test_the_edges_of_a_hub_are_not_tried_one_by_one(edges, expected, monkeypatch):
    steps, push = [], causal_paths.heappush
    monkeypatch.setattr(causal_paths, "heappush", lambda heap, entry: (steps.append(entry), push(heap, entry)))
    assert list(islice(searcher(edges(), SPOKES.stop).search({0: 1.0}, {1: 1.0}, 3), 3)) == expected
    assert len(steps) < 30
