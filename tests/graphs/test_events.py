import random
from collections import defaultdict

import pytest

from whychain.errors import WhychainError
from whychain.graphs import event_builder
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.records import CAUSES, CausalPair, Rule


def build(pairs, folder, max_pairs=10_000):
    statistics = build_event_graph(iter(pairs), folder, max_pairs=max_pairs, seed=0)
    return EventGraph.open(folder), statistics


def random_pairs():
    rng = random.Random(0)
    events = [f"{stem}{number}" for stem in ("e", "é", "事") for number in range(8)]
    return [
        CausalPair(*rng.sample(events, 2), rng.choice("abc"), rng.choice(["", "", "Short.", "A longer one."]))
        for _ in range(900)
    ]


def test_wordings_merge_into_one_edge_with_its_count_sources_and_a_sentence(tmp_path):
    sentence = "He called a taxi, so he got home."
    graph, _ = build(
        [
            CausalPair("someone calls a taxi", "to get home", "atomic"),
            CausalPair("someone  calls a taxi", "to get home", "atomic"),
            CausalPair("He called a taxi", "he got home", "news", sentence, "so"),
            CausalPair("to not call a taxi", "to get home", "atomic"),
        ],
        tmp_path / "graph",
    )
    assert list(graph.texts(2)) == [["someone calls a taxi", "to get home"], ["to not call a taxi"]]
    call, home = graph.find("to call a taxi"), graph.find("She gets home.")
    assert graph.rule(call, home) == Rule(CAUSES, "atomic, news", 3, sentence)
    assert graph.rule(home, call) is None
    assert graph.find("to call a doctor") is None


def test_edges_equal_those_of_a_plain_grouping(tmp_path, monkeypatch):
    monkeypatch.setattr(event_builder, "BATCH", 7)
    groups = defaultdict(list)
    for pair in random_pairs():
        groups[pair.cause, pair.effect].append(pair)
    graph, statistics = build(random_pairs(), tmp_path / "graph")
    assert statistics["edges"] == len(graph.causes.indices) == len(groups)
    for (cause, effect), pairs in groups.items():
        sources = ", ".join(sorted({pair.source for pair in pairs}))
        sentence = min((pair.sentence for pair in pairs if pair.sentence), key=len, default="")
        assert graph.rule(graph.find(cause), graph.find(effect)) == Rule(CAUSES, sources, len(pairs), sentence)
        assert graph.find(cause) in graph.causes.neighbours(graph.find(effect))


def test_every_dropped_pair_is_counted(tmp_path):
    pairs = [CausalPair("he runs", "to run", "a"), CausalPair("...", "rain", "a"), CausalPair("rain", "flood", "a")]
    graph, statistics = build(pairs, tmp_path / "graph")
    assert len(graph) == 2
    assert statistics.items() >= {"pairs_read": 3, "self_loops": 1, "pairs_without_words": 1, "pairs": 1}.items()
    _, statistics = build(random_pairs(), tmp_path / "graph", max_pairs=100)
    assert (statistics["pairs"], statistics["pairs_not_sampled"]) == (100, 800)


@pytest.mark.parametrize("max_pairs", [200, 10_000])
def test_the_bytes_do_not_depend_on_the_order_of_the_pairs(tmp_path, max_pairs):
    build(random_pairs(), tmp_path / "one", max_pairs)
    build(random_pairs()[::-1], tmp_path / "other", max_pairs)
    assert (tmp_path / "one/artifact.json").read_bytes() == (tmp_path / "other/artifact.json").read_bytes()


def test_no_pairs_give_an_empty_graph(tmp_path):
    graph, statistics = build([], tmp_path / "graph")
    assert (len(graph), list(graph.texts()), graph.find("rain")) == (0, [], None)
    assert not any(statistics.values())


def test_a_path_may_hold_quotes_and_wildcards(tmp_path):
    graph, _ = build([CausalPair("rain", "flood", "a")], tmp_path / "Ann's [new] run" / "graph")
    assert len(graph) == 2


def test_a_failed_build_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(event_builder, "MEMORY_LIMIT", "1MB")
    with pytest.raises(WhychainError, match="lower max_pairs"):
        build(random_pairs(), tmp_path / "graph")
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_graph_is_refused(tmp_path):
    build(random_pairs(), tmp_path / "graph")
    (tmp_path / "graph/wordings.utf8").write_text("cut")
    with pytest.raises(WhychainError, match="wordings.utf8 is damaged"):
        EventGraph.open(tmp_path / "graph")
