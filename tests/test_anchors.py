import faiss
import numpy as np
import pytest

from whychain.anchors import index as indexing
from whychain.anchors.finder import AnchorFinder
from whychain.anchors.indexing import index_events
from whychain.anchors.settings import AnchorSettings
from whychain.chunks.engines import LocalEngine
from whychain.errors import WhychainError
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.neural.embedder import Embedder
from whychain.records import CausalPair

PAIRS = [("heavy rain", "the river floods"), ("the river floods", "roads close")]


@pytest.fixture
def indexed(tmp_path, tiny_encoder):
    def build(pairs, name="one"):
        build_event_graph([CausalPair(*pair, "notes") for pair in pairs], tmp_path / name, max_pairs=100, seed=0)
        graph, folder = EventGraph.open(tmp_path / name), tmp_path / f"{name}-index"
        index_events(graph, folder, tiny_encoder, AnchorSettings(precision="float32"), LocalEngine())
        return graph, folder

    return build


def test_fewer_events_than_anchors_give_each_event_once_with_its_cosine(indexed, tiny_encoder):
    graph, folder = indexed(PAIRS)
    (found,) = AnchorFinder(folder, graph, Embedder(tiny_encoder))(["roads close"], 10)
    vectors = Embedder(tiny_encoder).embed(["roads close", *map(graph.text, range(3))])
    cosines = vectors[1:] @ vectors[0] / np.linalg.norm(vectors[1:], axis=1) / np.linalg.norm(vectors[0])
    assert [node for node, _ in found] == np.argsort(-cosines).tolist()
    assert [cosine for _, cosine in found] == pytest.approx(sorted(cosines, reverse=True), abs=1e-3)


def test_an_empty_graph_gives_no_anchors(indexed, tiny_encoder):
    graph, folder = indexed([])
    assert AnchorFinder(folder, graph, Embedder(tiny_encoder))(["rain", "fire"], 3) == [[], []]


def test_an_index_of_another_graph_is_refused(indexed, tiny_encoder):
    with pytest.raises(WhychainError, match="holds 3 events; the graph has 2"):
        AnchorFinder(indexed(PAIRS)[1], indexed(PAIRS[:1], "other")[0], Embedder(tiny_encoder))


def test_a_grown_corpus_embeds_only_its_new_events(indexed, monkeypatch):
    indexed(PAIRS)
    embedded, embed = [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    indexed([*PAIRS, ("roads close", "buses are late")])
    assert embedded == ["buses are late"]


def test_a_large_index_is_approximate_and_finds_what_exact_search_does(monkeypatch, tmp_path):
    monkeypatch.setattr(indexing, "EXACT_UP_TO", 1000)
    random = np.random.default_rng(0)
    points = random.normal(size=(200, 96))[random.integers(200, size=6100)] + random.normal(size=(6100, 96))
    queries, vectors = points[:100], points[100:]
    indexing.write_index(indexing.build_index(vectors), tmp_path / "index")
    index = indexing.read_index(tmp_path / "index")
    assert not isinstance(index, faiss.IndexFlat)
    exact = np.argsort(-queries @ (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).T)[:, :10]
    found = indexing.nearest(index, queries, 10)
    assert {len(dict(row)) for row in found} == {10}
    assert np.mean([node in best for row, best in zip(found, exact, strict=True) for node, _ in row]) >= 0.95


def test_a_hidden_source_leaves_no_edge_and_its_own_events_give_way_to_the_next_nearest(tmp_path, tiny_encoder):
    own = [CausalPair(f"roads close {number}", "heavy rain", "ecare") for number in range(9)]
    pairs = [*own, *(CausalPair(*pair, "notes", pair[1]) for pair in PAIRS), CausalPair(*PAIRS[0], "ecare")]
    build_event_graph(pairs, tmp_path / "events", max_pairs=100, seed=0)
    whole = EventGraph.open(tmp_path / "events")
    index_events(whole, tmp_path / "index", tiny_encoder, AnchorSettings(precision="float32"), LocalEngine())
    graph = whole.without("ecare")
    rain, floods, roads, first = map(graph.find, ("heavy rain", "the river floods", "roads close", "roads close 0"))
    assert whole.rule(first, rain)
    assert not graph.rule(first, rain)
    assert [graph.rule(*step) for step in ((rain, floods), (floods, roads))] == [
        whole.rule(*step) for step in ((rain, floods), (floods, roads))
    ]
    assert len(graph.causes.neighbours(rain)) == 0
    (found,) = AnchorFinder(tmp_path / "index", graph, Embedder(tiny_encoder))(["roads close 0"], 3)
    assert {node for node, _ in found} == {rain, floods, roads}
    assert whole.without("copa") is whole
