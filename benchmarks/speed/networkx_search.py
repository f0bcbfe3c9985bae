"""The baseline for chains and paths: the same searches in NetworkX, pruned by breadth-first search from both ends."""

from itertools import islice

import networkx as nx
import numpy as np

from whychain.evidence.causal_paths import EVENT_COST, HUB_COST, Anchors, Nodes, anchor_cost
from whychain.evidence.chains import CANDIDATES_PER_CHAIN
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.adjacency import Adjacency


def load(adjacency: Adjacency, *, directed: bool) -> nx.Graph:
    edges = np.stack([np.arange(len(adjacency)).repeat(adjacency.degrees()), adjacency.indices])
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(range(len(adjacency)))
    graph.add_edges_from(zip(*(edges if directed else edges[:, edges[0] < edges[1]]).tolist(), strict=True))
    return graph


def chains(graph: nx.DiGraph, starts: Anchors, ends: Anchors, limits: RetrievalSettings) -> list[Nodes]:
    if not (starts and ends):
        return []

    def distances(view: nx.DiGraph, sources: Anchors) -> dict[int, int]:
        layers = islice(nx.bfs_layers(view, list(sources)), limits.depth)
        return {node: distance for distance, layer in enumerate(layers) for node in layer}

    def cost(path: Nodes) -> tuple[int, Nodes]:
        tolls = sum(EVENT_COST + HUB_COST * graph.degree(node).bit_length() for node in path)
        return anchor_cost(starts[path[0]]) + tolls + anchor_cost(ends[path[-1]]), path

    def paths(within: nx.DiGraph) -> list[Nodes]:
        found = (nx.all_simple_paths(within, start, set(ends), limits.depth) for start in starts if start in within)
        return sorted((tuple(path) for group in found for path in group if len(path) > 1), key=cost)

    ahead, behind = distances(graph, starts), distances(graph.reverse(copy=False), ends)
    near = {node for node in ahead.keys() & behind.keys() if ahead[node] + behind[node] <= limits.depth}
    near |= {*starts, *ends}
    candidates = paths(nx.DiGraph((cause, effect) for cause in near for effect in graph[cause] if effect in near))
    logical, taken = nx.DiGraph(), 0
    for path in candidates[: CANDIDATES_PER_CHAIN * limits.max_chains]:
        if taken < limits.max_chains and len({*logical, *path}) <= limits.max_events:
            grown = logical.copy()
            nx.add_path(grown, path)
            if nx.is_directed_acyclic_graph(grown):
                logical, taken = grown, taken + 1
    return paths(logical)[: limits.max_chains]


def path_nodes(graph: nx.Graph, start: int, end: int, limits: RetrievalSettings) -> int:
    try:
        nodes = len(nx.shortest_path(graph, start, end))
    except nx.NetworkXNoPath:
        return 0
    return nodes if nodes <= limits.max_path_length + 1 else 0
