import random
from collections import Counter
from itertools import permutations

import pytest

from whychain.graphs.concepts import ConceptGraph, build_concept_graph
from whychain.records import CausalPair, Fact, Triple


def build(triples, folder):
    statistics = build_concept_graph(iter(triples), folder)
    return ConceptGraph.open(folder), statistics


def random_triples():
    rng = random.Random(0)
    triples = []
    for _ in range(300):
        head, tail = rng.sample([f"c{number}" for number in range(15)], 2)
        triples.append(Triple(head, rng.choice(["IsA", "Causes", "RelatedTo"]), tail, rng.choice("ab"), rng.random()))
    return triples


@pytest.fixture(scope="module")
def vocabulary(tmp_path_factory):
    terms = "6|magnitude|earthquake|man|break|toe|go|bed|go to bed|sleep|not sleep|eat|not|child|take|take place|place"
    triples = [Triple(term, "IsA", "topic", "kb") for term in terms.split("|")]
    return build(triples, tmp_path_factory.mktemp("concepts") / "graph")[0]


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        ("Earthquakes", "earthquake"),
        ("took place", "take place"),
        ("The child went to her bed.", "go to bed"),
        ("6.1-magnitude earthquake", "earthquake"),
        ("The man broke his toe.", "break"),
        ("The children ate.", "eat"),
        ("She didn't sleep.", "not sleep"),
        ("She didn't eat.", "eat"),
        ("man", "man"),
        ("The man didn't yodel.", None),
        ("it", None),
        ("", None),
    ],
)
def test_a_text_is_grounded_in_its_longest_concept(vocabulary, text, concept):
    assert vocabulary.ground(text) == concept


def test_causal_relations_give_pairs_with_the_cause_first(tmp_path):
    forward = ["Causes", "CausesDesire", "HasSubevent", "HasFirstSubevent", "HasLastSubevent"]
    triples = [Triple("be hungry", relation, "eat", relation) for relation in [*forward, "IsA", "NotCauses"]]
    triples += [Triple("eat", relation, "be hungry", relation) for relation in ["HasPrerequisite", "MotivatedByGoal"]]
    graph, _ = build(triples, tmp_path / "graph")
    sources = sorted([*forward, "HasPrerequisite", "MotivatedByGoal"])
    assert list(graph.causal_pairs()) == [CausalPair("be hungry", "eat", source) for source in sources]


def test_two_concepts_are_linked_by_their_strongest_informative_fact(tmp_path):
    triples = random_triples()
    graph, _ = build(triples, tmp_path / "graph")
    weights = Counter()
    for triple in triples:
        weights[triple[:3]] += triple.weight
    for one, other in permutations(range(len(graph)), 2):
        facts = [fact for fact in weights if {fact[0], fact[2]} == {graph.names[one], graph.names[other]}]
        best = max(facts, key=lambda fact: (fact[1] != "RelatedTo", weights[fact]), default=None)
        sources = ", ".join(sorted({triple.source for triple in triples if triple[:3] == best}))
        assert graph.fact_between(one, other) == (best and Fact(*best, sources))


def test_every_dropped_triple_is_counted(tmp_path):
    rows = [("cat", "NotDesires", "bath"), ("it", "IsA", "pronoun"), ("cats", "FormOf", "cat"), ("cat", "IsA", "pet")]
    _, statistics = build([Triple(*row, "kb") for row in rows], tmp_path / "graph")
    expected = {"triples_read": 4, "negated": 1, "triples_without_words": 1, "self_loops": 1, "triples": 1}
    assert statistics.items() >= (expected | {"concepts": 2}).items()


def test_the_bytes_do_not_depend_on_the_order_of_the_triples(tmp_path):
    build(random_triples(), tmp_path / "one")
    build(random_triples()[::-1], tmp_path / "other")
    assert (tmp_path / "one/artifact.json").read_bytes() == (tmp_path / "other/artifact.json").read_bytes()


def test_no_triples_give_an_empty_graph(tmp_path):
    graph, statistics = build([], tmp_path / "graph")
    assert (len(graph), graph.ground("rain"), list(graph.causal_pairs())) == (0, None, [])
    assert not any(statistics.values())
