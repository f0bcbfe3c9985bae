import pytest
import torch

import tiny
from recipes import recipe, untrained
from whychain.models.flattening import MAX_TOKENS, flatten
from whychain.models.path_reasoners import AttentionStructure, FixedStructure
from whychain.records import GENERATED, Description, Evidence, Fact

EXAMPLE = tiny.sentence("s", "The [rain] made the bus [late] again.")


def evidence(retrieved="flood", generated="fire", between="smoke"):
    facts = (Fact("rain", "Causes", retrieved, "concepts.csv"),), (Fact("rain", "Causes", generated, GENERATED),)
    path = ("rain", between, "late")
    steps = tuple(Fact(head, "RelatedTo", tail, "concepts.csv") for head, tail in (path[:2], path[1:]))
    return Evidence(first=Description("rain", True, *facts), path=path, path_facts=steps)


def output(encoder, name, found, example=EXAMPLE):
    model, data = untrained(recipe(encoder, name, "eci"), ([example], {"s": [found]}, {}))
    with torch.no_grad():
        return model(data.batch([[example]]), explain=True)


@pytest.mark.parametrize(
    ("name", "reads"),
    [
        ("lsin", {"retrieved", "between"}),
        ("retrieved", {"retrieved"}),
        ("generated", {"generated"}),
        ("flattened", {"retrieved"}),
        ("attention", {"between"}),
        ("fixed", {"between"}),
        ("lstm", {"between"}),
        ("neither", set()),
    ],
)
def test_a_variant_is_moved_by_its_own_knowledge_alone_and_explains_with_just_that(tiny_encoder, name, reads):
    usual = output(tiny_encoder, name, evidence())
    for part in ("retrieved", "generated", "between"):
        changed = output(tiny_encoder, name, evidence(**{part: "theft"}))
        assert ((changed.scores - usual.scores).abs().max() > 1e-5) == (part in reads), part
        assert ("theft" in str(changed.explanations)) == (part in reads), part


@pytest.mark.parametrize("name", ["lsin", "lsin-paper"])
def test_a_paths_relations_and_their_directions_are_read_by_our_lsin_but_not_by_the_papers(tiny_encoder, name):
    found = evidence()
    steps = Fact("rain", "Causes", "smoke", ""), Fact("smoke", "Causes", "rain", ""), Fact("rain", "IsA", "smoke", "")
    scores = [output(tiny_encoder, name, found._replace(path_facts=(one, found.path_facts[1]))).scores for one in steps]
    assert [not torch.allclose(scores[0], other, atol=1e-6) for other in scores[1:]] == [name == "lsin"] * 2


def test_with_neither_kind_of_knowledge_lsin_is_bert(tiny_encoder):
    torch.testing.assert_close(*(output(tiny_encoder, name, evidence()).scores for name in ("neither", "bert")))


def test_flattened_knowledge_is_read_as_if_it_stood_in_the_text(tiny_encoder):
    facts = Fact("rain", "HasProperty", "wet", ""), Fact("storm", "Causes", "rain", ""), Fact("storm", "IsA", "wet", "")
    found = output(tiny_encoder, "flattened", Evidence(first=Description("rain", True, facts)))
    written = tiny.sentence("s", "The [rain] has property wet, storm causes rain, made the bus [late] again.")
    torch.testing.assert_close(found.scores, output(tiny_encoder, "bert", Evidence(), written).scores)


def test_flattening_keeps_whole_facts_within_its_budget(tiny_encoder):
    tokenizer = untrained(recipe(tiny_encoder, "bert", "eci"))[0].encoder.tokenizer
    facts, tokens = flatten(tiny.description("rain", *["flood"] * 10), tokenizer)
    assert len(facts) == MAX_TOKENS // 3
    assert tokenizer.convert_ids_to_tokens(tokens) == ["causes", "flood", ","] * len(facts)


def test_the_fixed_graph_joins_neighbours_and_attention_spreads_over_real_nodes():
    nodes, real = torch.randn(1, 4, 8), torch.tensor([[True, True, True, False]])
    assert FixedStructure()(nodes, real)[0].tolist() == [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    weights = AttentionStructure(8)(nodes, real)[0]
    assert weights[:, :3].sum(1).tolist() == pytest.approx([1, 1, 1, 0])
