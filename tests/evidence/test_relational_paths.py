from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from whychain.evidence.relational_paths import RelationalPaths
from whychain.graphs.adjacency import Adjacency


def searcher(graph):
    origins, targets = np.array(list(graph.to_directed().edges), int).reshape(-1, 2).T
    return RelationalPaths(Adjacency.from_edges(origins, targets, len(graph)))


@pytest.mark.parametrize("max_length", [0, 1, 2, 3, 4, 9])
@pytest.mark.parametrize(
    "graph",
    [nx.gnm_random_graph(40, 45, seed=1), nx.barabasi_albert_graph(900, 2, seed=2), nx.empty_graph(3)],
    ids=["sparse", "with hubs", "without edges"],
)
def test_a_path_is_as_short_as_that_of_networkx(graph, max_length):
    paths = searcher(graph)
    for start, end in combinations(list(graph)[:: 1 + len(graph) // 30], 2):
        path = paths.shortest(start, end, max_length=max_length, seed=0)
        if nx.has_path(graph, start, end) and (length := nx.shortest_path_length(graph, start, end)) <= max_length:
            assert nx.is_simple_path(graph, path)
            assert (path[0], path[-1], len(path)) == (start, end, length + 1)
        else:
            assert path == ()


def test_a_concept_has_no_path_to_itself():
    assert searcher(nx.cycle_graph(3)).shortest(1, 1, max_length=5, seed=0) == ()


def test_the_seed_can_choose_any_of_the_shortest_paths():
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 3))
    paths = searcher(graph)
    chosen = {paths.shortest(0, 8, max_length=5, seed=seed) for seed in range(100)}
    assert chosen == set(map(tuple, nx.all_shortest_paths(graph, 0, 8)))


def test_the_choice_depends_on_neither_the_direction_nor_earlier_searches():
    graph = nx.barabasi_albert_graph(60, 3, seed=3)
    used = searcher(graph)
    for start, end in combinations(range(0, 60, 7), 2):
        fresh = searcher(graph).shortest(end, start, max_length=5, seed=4)
        assert used.shortest(start, end, max_length=5, seed=4) == fresh[::-1]
