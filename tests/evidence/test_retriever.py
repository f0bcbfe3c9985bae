from itertools import combinations

import pyarrow.parquet as pq
import pytest
from pydantic import ValidationError

from whychain.evidence.coverage import coverage, pairs_in_graph
from whychain.evidence.event_texts import event_text
from whychain.evidence.retriever import Retriever
from whychain.evidence.settings import RetrievalSettings
from whychain.evidence.store import read_evidence, write_evidence
from whychain.graphs.concepts import ConceptGraph, build_concept_graph
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.graphs.mentions import mention_concepts
from whychain.records import (
    CAUSES,
    EVIDENCE,
    GENERATED,
    SIMILAR,
    CausalPair,
    Chain,
    Description,
    Evidence,
    Example,
    Fact,
    Rule,
    Span,
    Triple,
)

SETTINGS = {
    "anchors": 3,
    "min_similarity": 0.5,
    "depth": 3,
    "max_events": 8,
    "max_chains": 3,
    "neighbours": 2,
    "max_path_length": 3,
    "seed": 0,
}
PAIRS = [CausalPair("rain", "wet road", "news", "Rain wets roads."), CausalPair("wet road", "crash", "atomic")]
TRIPLES = [
    Triple("rain", "RelatedTo", "umbrella", "kb", 9),
    Triple("rain", "NotIsA", "snow", "kb", 9),
    Triple("rain", "IsA", "water", "kb", 2),
    Triple("cloud", "Causes", "rain", "kb", 3),
    Triple("cloud", "MadeOf", "water", "kb"),
    Triple("cloud", "RelatedTo", "sky", "kb"),
    Triple("water", "Causes", "skid", "kb"),
    Triple("crash", "HasPrerequisite", "skid", "kb"),
]
COMET = {concept: [Fact(concept, "Causes", "noise", GENERATED)] for concept in ("rain", "yodel")}
RAIN_TO_CRASH = Chain(
    ("rain", "wet road", "crash"),
    (
        Rule(SIMILAR, "anchor", 0.9),
        Rule(CAUSES, "news", 1, "Rain wets roads."),
        Rule(CAUSES, "atomic", 1),
        Rule(SIMILAR, "anchor", 0.9),
    ),
)


def example(text, *mentions):
    events = tuple((Span(text.index(mention), text.index(mention) + len(mention)),) for mention in mentions)
    return Example(text, "document", text, events, tuple(combinations(range(len(events)), 2)))


QUESTION = example("It rained. The car crashed.", "It rained.", "The car crashed.")
SENTENCE = example("The crash on the bridge came after rain, as a man yodeled.", "crash", "rain", "yodeled")


def graphs_of(folder, pairs, triples):
    build_event_graph(pairs, folder / "events", max_pairs=100, seed=0)
    build_concept_graph(triples, folder / "concepts")
    return EventGraph.open(folder / "events"), ConceptGraph.open(folder / "concepts")


@pytest.fixture(scope="module")
def graphs(tmp_path_factory):
    return graphs_of(tmp_path_factory.mktemp("graphs"), PAIRS, TRIPLES)


def retrieve(graphs, examples, task, calls=None, **changes):
    events, concepts = graphs

    def find_anchors(texts, k):
        if calls is not None:
            calls.append(list(texts))
        return [[(node, 0.9) for node in range(len(events)) if events.text(node) in text][:k] for text in texts]

    settings = RetrievalSettings(**SETTINGS | changes)
    return Retriever(events, concepts, find_anchors, COMET, settings).retrieve(examples, task)


def test_a_chain_runs_from_anchor_to_anchor_and_names_its_sources(graphs):
    [found] = retrieve(graphs, [QUESTION], "choice")[QUESTION.id]
    assert (found.forward, found.backward) == ((RAIN_TO_CRASH,), ())


def test_only_eci_looks_for_backward_chains(graphs):
    found = retrieve(graphs, [SENTENCE], "eci")[SENTENCE.id][0]
    assert (found.forward, found.backward) == ((), (RAIN_TO_CRASH,))
    assert retrieve(graphs, [SENTENCE], "choice")[SENTENCE.id][0].backward == ()


@pytest.mark.parametrize("limit", [{"depth": 1}, {"max_events": 2}, {"min_similarity": 0.95}])
def test_a_chain_beyond_a_limit_is_not_found(graphs, limit):
    assert retrieve(graphs, [QUESTION], "choice", **limit)[QUESTION.id][0].forward == ()


def test_a_description_has_the_strongest_neighbours_and_the_edges_among_them(graphs):
    rows = [("cloud", "Causes", "rain"), ("rain", "IsA", "water"), ("cloud", "MadeOf", "water")]
    expected = Description("rain", True, tuple(Fact(*row, "kb") for row in rows), tuple(COMET["rain"]))
    assert retrieve(graphs, [QUESTION], "choice")[QUESTION.id][0].first == expected


def test_vague_neighbours_come_last_and_negated_ones_never(graphs):
    description = retrieve(graphs, [QUESTION], "choice", neighbours=9)[QUESTION.id][0].first
    assert [fact.relation for fact in description.retrieved] == ["Causes", "IsA", "RelatedTo", "MadeOf"]


def test_an_ungrounded_mention_has_generated_facts_and_no_path(graphs):
    found = retrieve(graphs, [SENTENCE], "eci")[SENTENCE.id][1]
    assert (found.second, found.path) == (Description("yodel", False, (), tuple(COMET["yodel"])), ())


def test_a_path_ignores_direction_and_its_facts_keep_it(graphs):
    [found] = retrieve(graphs, [QUESTION], "choice")[QUESTION.id]
    assert found.path == ("rain", "water", "skid", "crash")
    assert [fact.head for fact in found.path_facts] == ["rain", "water", "crash"]
    assert retrieve(graphs, [QUESTION], "choice", max_path_length=2)[QUESTION.id][0].path == ()


def test_two_mentions_of_one_concept_have_no_path(graphs):
    twice = example("It rained, and more rain came.", "rained", "more rain")
    assert retrieve(graphs, [twice], "eci")[twice.id][0].path == ()


def test_evidence_depends_on_neither_the_order_nor_the_company_of_examples(graphs):
    alone = retrieve(graphs, [QUESTION], "eci") | retrieve(graphs, [SENTENCE], "eci")
    assert retrieve(graphs, [QUESTION, SENTENCE], "eci") == retrieve(graphs, [SENTENCE, QUESTION], "eci") == alone


def test_anchors_are_looked_up_once_for_the_distinct_texts(graphs):
    calls = []
    retrieve(graphs, [QUESTION, example("It rained. We left.", "It rained.", "We left.")], "choice", calls)
    assert calls == [["It rained.", "The car crashed.", "We left."]]


def test_an_eci_event_is_its_mention_with_two_words_on_each_side():
    texts = [event_text(SENTENCE, event, "eci") for event in range(3)]
    assert texts == ["The crash on the", "came after rain, as a", "a man yodeled"]
    split = Example("id", "document", "So then he took it off at once today", ((Span(11, 15), Span(19, 22)),), ())
    assert event_text(split, 0, "eci") == "then he took it off at once"


def test_mention_concepts_are_the_concepts_of_the_descriptions(graphs):
    examples = [QUESTION, SENTENCE, example("It was rain.", "It", "rain"), example("A cloud.", "cloud")]
    pairs = [found for pairs in retrieve(graphs, examples, "eci").values() for found in pairs]
    assert {event.concept for found in pairs for event in (found.first, found.second)} == {"", "crash", "rain", "yodel"}
    assert mention_concepts(examples, graphs[1]) == ["crash", "rain", "yodel"]


def test_empty_graphs_give_empty_evidence(tmp_path):
    found = retrieve(graphs_of(tmp_path, [], []), [SENTENCE], "eci")
    assert found[SENTENCE.id][1] == Evidence(
        first=Description("crash"), second=Description("yodel", generated=tuple(COMET["yodel"]))
    )
    assert not any(coverage(found).values())


@pytest.mark.parametrize("examples", [[], [SENTENCE, QUESTION, example("A cloud.", "cloud")]])
def test_evidence_is_read_as_it_was_written(graphs, tmp_path, examples):
    evidence = retrieve(graphs, examples, "eci")
    write_evidence(tmp_path / "one", evidence)
    write_evidence(tmp_path / "other", dict(reversed(evidence.items())))
    assert read_evidence(tmp_path / "one") == evidence
    assert pq.read_schema(tmp_path / "one/evidence.parquet") == EVIDENCE
    assert (tmp_path / "one/artifact.json").read_bytes() == (tmp_path / "other/artifact.json").read_bytes()


def test_coverage_gives_shares_of_pairs_and_of_mentions():
    chained, grounded = Evidence(backward=(RAIN_TO_CRASH,)), Evidence(first=Description("rain", True))
    assert coverage({"a": [chained, chained, grounded], "b": [Evidence(path=("rain", "water"))]}) == {
        "pairs_with_chain": 2 / 4,
        "mentions_grounded": 1 / 8,
        "pairs_with_path": 1 / 4,
        "pairs_with_evidence": 3 / 4,
    }
    assert not any(coverage({}).values())


def test_pairs_that_are_edges_are_listed_in_either_direction(graphs):
    given_away = example("Crashes on wet roads, after the rain.", "Crashes", "wet roads", "the rain")
    assert pairs_in_graph([QUESTION, given_away], graphs[0]) == [(given_away.id, 0), (given_away.id, 2)]


@pytest.mark.parametrize("change", [{"anchors": 0}, {"min_similarity": 2}, {"max_events": 1}, {"depth": 0}])
def test_a_setting_out_of_range_is_refused(change):
    with pytest.raises(ValidationError, match=next(iter(change))):
        RetrievalSettings(**SETTINGS | change)
