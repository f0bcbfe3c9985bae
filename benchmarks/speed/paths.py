"""Chains both ways and a shortest path for every pair of EventStoryLine, loading the graphs included."""

from benchmarks.speed import networkx_search
from benchmarks.speed.timing import Rates, agreed, race
from benchmarks.speed.workload import Workload
from whychain.evidence.causal_paths import CausalPaths
from whychain.evidence.chains import find_chains
from whychain.evidence.event_texts import event_text
from whychain.evidence.relational_paths import RelationalPaths
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph


def search(workload: Workload) -> Rates:
    limits, texts = workload.retrieval, workload.event_texts("eci")
    anchors = {
        text: {node: cosine for node, cosine in found if cosine >= limits.min_similarity}
        for text, found in zip(texts, workload.finder(texts, limits.anchors), strict=True)
    }
    pairs = [(example, pair) for example in workload.examples("eci") for pair in example.pairs]
    events = {tuple(event_text(e, event, "eci") for event in way) for e, pair in pairs for way in (pair, pair[::-1])}
    searches = [(anchors[cause], anchors[effect]) for cause, effect in sorted(events)]
    grounded = {tuple(workload.concepts.locate(example.mention(event)) for event in pair) for example, pair in pairs}
    ends = sorted(pair for pair in grounded if None not in pair and pair[0] != pair[1])

    def open_graphs() -> tuple[EventGraph, ConceptGraph]:
        return EventGraph.open(workload.data / "events"), ConceptGraph.open(workload.data / "concepts")

    def with_arrays() -> tuple[list, list[int]]:
        graph, concepts = open_graphs()
        causal, relational = CausalPaths(graph.effects, graph.causes), RelationalPaths(concepts.links)
        caps = {"depth": limits.depth, "max_events": limits.max_events, "max_chains": limits.max_chains}
        return (
            [find_chains(causal, *pair, **caps) for pair in searches],
            [len(relational.shortest(*pair, max_length=limits.max_path_length, seed=limits.seed)) for pair in ends],
        )

    def with_networkx() -> tuple[list, list[int]]:
        graph, concepts = open_graphs()
        causal = networkx_search.load(graph.effects, directed=True)
        relational = networkx_search.load(concepts.links, directed=False)
        return (
            [networkx_search.chains(causal, *pair, limits) for pair in searches],
            [networkx_search.path_nodes(relational, *pair, limits) for pair in ends],
        )

    ours, baseline = race(with_arrays, with_networkx)
    agreed(ours.result == baseline.result, "chains or path lengths differ")
    finding = f"the same chains in {len(searches):,} searches, and the same lengths of {len(ends):,} paths"
    return Rates(len(pairs) / ours.seconds, len(pairs) / baseline.seconds, "pairs/s", finding)
