import math
from dataclasses import replace

import pytest
import torch

import tiny
from recipes import MODELS, RETRIEVAL, VARIANTS, recipe, untrained
from whychain.models.pair_chains import PairChain, concatenate
from whychain.records import Evidence, Link
from whychain.training.bundles import read_bundle, write_bundle
from whychain.training.loop import fit
from whychain.training.predict import predict, validate
from whychain.training.tasks import task_of

every_task = pytest.mark.parametrize("task", ["choice", "eci"])
every_model = pytest.mark.parametrize("name", MODELS)
every_variant = pytest.mark.parametrize("name", MODELS | VARIANTS)


def scores(model, data, examples):
    with torch.no_grad():
        return model(data.batch([examples])).scores


@every_variant
@every_task
def test_padding_and_batch_order_change_no_score(tiny_encoder, name, task):
    model, data = untrained(recipe(tiny_encoder, name, task))
    alone = [scores(model, data, [example]) for example in data.examples]
    torch.testing.assert_close(scores(model, data, data.examples), torch.cat(alone))
    torch.testing.assert_close(scores(model, data, data.examples[::-1]), torch.cat(alone[::-1]))


@every_model
@every_task
def test_a_model_overfits_a_few_examples(tiny_encoder, name, task):
    plan = recipe(tiny_encoder, name, task, epochs=60, batch_size=3)
    model, data = untrained(plan)
    before, _ = validate(model, task_of(plan.schedule), data, data.examples)
    fit(model, plan, data, data.examples)
    loss, score = validate(model, task_of(plan.schedule), data, data.examples)
    assert score == 1
    assert loss < before / 4


@every_task
@pytest.mark.parametrize(
    ("name", "part", "one", "other"),
    [
        ("excar", "forward", (tiny.chain("rain", "flood"),), (tiny.chain("rain", "theft"),)),
        ("excar", "forward", (tiny.chain("rain", "flood"),), ()),
        ("mln", "forward", (tiny.chain("rain", "flood"),), (tiny.chain("rain", "theft"),)),
        ("fixed-strength", "forward", (tiny.chain("rain", "flood"),), (tiny.chain("rain", "theft"),)),
        ("concat", "forward", (tiny.chain("rain", "flood"),), (tiny.chain("rain", "theft"),)),
        ("lsin", "first", tiny.description("rain", "flood"), tiny.description("rain", "theft")),
        ("lsin", "second", tiny.description("rain", "flood", generated=True), tiny.description("rain")),
        ("lsin", "path", ("rain", "flood", "delay"), ("rain", "theft", "delay")),
    ],
)
def test_other_evidence_gives_another_score(tiny_encoder, task, name, part, one, other):
    example = tiny.sentence("s", "[The rain fell.] [The bus was late.]")
    found = []
    for value in (one, other):
        parts = [example], {"s": [Evidence()._replace(**{part: value})]}, {}
        model, data = untrained(recipe(tiny_encoder, name, task), parts)
        found.append(scores(model, data, [example])[0, 0])
    assert abs(found[0] - found[1]) > 1e-4


def test_a_backward_chain_moves_only_the_backward_score(tiny_encoder):
    example = tiny.sentence("s", "A [delay] followed the [rain].")
    found = []
    for evidence in (Evidence(), Evidence(backward=(tiny.chain("rain", "flood"),))):
        model, data = untrained(recipe(tiny_encoder, "excar", "eci"), ([example], {"s": [evidence]}, {}))
        found.append(scores(model, data, [example])[0].tolist())
    assert found[0][0] == pytest.approx(found[1][0], abs=1e-5)
    assert abs(found[0][1] - found[1][1]) > 1e-4


@every_variant
@every_task
def test_a_model_trains_with_no_evidence_at_all(tiny_encoder, name, task):
    examples, _, labels = tiny.task_data(task)
    plan = recipe(tiny_encoder, name, task, epochs=8)
    model, data = untrained(plan, (examples, {e.id: [Evidence()] * len(e.pairs) for e in examples}, labels))
    before, _ = validate(model, task_of(plan.schedule), data, examples)
    fit(model, plan, data, examples)
    assert validate(model, task_of(plan.schedule), data, examples)[0] < before


@every_model
def test_bfloat16_gives_nearly_the_same_scores(tiny_encoder, name):
    exact, data = untrained(recipe(tiny_encoder, name, "eci"))
    rough, _ = untrained(recipe(tiny_encoder, name, "eci", precision="bf16"))
    assert 0 < (scores(exact, data, data.examples) - scores(rough, data, data.examples)).abs().max() < 0.2


@every_task
def test_excar_explains_with_chains_that_join_the_two_events(tiny_encoder, task):
    plan = recipe(tiny_encoder, "excar", task)
    model, data = untrained(plan)
    example = data.examples[0]
    chains = predict(model, task_of(plan.schedule), data, data.examples)[0].explanation.chains
    forward = [chain for chain in chains if not chain.backward]
    between = {tuple(rule.effect for rule in chain.rules[:-1]) for chain in forward}
    assert between == {(), ("rain", "flood"), ("rain", "fire", "flood")}
    assert sum(chain.weight for chain in forward) == pytest.approx(1)
    assert len(chains) - len(forward) == (2 if task == "eci" else 0)
    for chain in chains:
        ends = [example.mention(0), example.mention(1)][:: -1 if chain.backward else 1]
        assert [chain.rules[0].cause, chain.rules[-1].effect] == ends
        assert chain.strength == pytest.approx(math.prod(rule.strength for rule in chain.rules), rel=1e-4)


@pytest.mark.parametrize("true_rules", [True, False])
def test_trained_strengths_tell_right_rules_from_wrong_and_fall_to_zero_without_true_rules(tiny_encoder, true_rules):
    plan = recipe(tiny_encoder, "excar-paper", "choice", epochs=60, batch_size=3)
    plan = replace(plan, model=plan.model.model_copy(update={"true_rules": true_rules, "stabilise": True}))
    model, data = untrained(plan)
    fit(model, plan, data, data.examples)
    for prediction in predict(model, task_of(plan.schedule), data, data.examples):
        (direct,) = (chain for chain in prediction.explanation.chains if len(chain.rules) == 1)
        assert (direct.strength > 0.5) == (true_rules and data.labels[prediction.example] == (Link.FORWARD,))


def test_each_simpler_reasoner_explains_with_the_strengths_that_define_it(tiny_encoder):
    found = {}
    for name in ("mln", "fixed-strength", "concat"):
        model, data = untrained(recipe(tiny_encoder, name, "choice"))
        with torch.no_grad():
            found[name] = model(data.batch([data.examples[:1]]), explain=True)
    chains = {name: output.explanations[0].chains for name, output in found.items()}
    assert {len(three) for three in chains.values()} == {3}
    fails = math.prod(1 - chain.strength for chain in chains["mln"])
    assert found["mln"].scores.sigmoid().item() == pytest.approx(1 - fails, abs=1e-5)
    assert [chain.strength for chain in chains["fixed-strength"]] == [0.5, 0.5**3, 0.5**4]
    assert {rule.strength for chain in chains["concat"] for rule in chain.rules} == {None}


def test_concatenation_reads_each_evidence_event_once_and_leaves_out_a_chain_that_does_not_fit():
    between = [(), ("a", "b"), ("w", "x", "y", "z"), ("a", "c", "b")]
    chains = [PairChain(0, False, ("cause", *events, "effect"), ()) for events in between]
    (sequence,), used = concatenate(chains, lambda chain: len(chain.events) < 7)
    assert sequence.events == ("cause", "a", "b", "c", "effect")
    assert used == [chains[0], chains[1], chains[3]]


def test_lsin_explains_with_a_tree_over_its_path(tiny_encoder):
    plan = recipe(tiny_encoder, "lsin", "eci")
    model, data = untrained(plan)
    with_path, without, *_ = (one.explanation for one in predict(model, task_of(plan.schedule), data, data.examples))
    assert with_path.nodes == ("storm", "fire", "flooded")
    assert sum(map(sum, with_path.structure)) == pytest.approx(2, abs=1e-4)
    assert [fact.tail for fact in with_path.facts] == ["flood", "fire", "smoke"]
    assert without.nodes == ("storm", "played")


@every_variant
@every_task
def test_a_bundle_predicts_what_its_model_did(tiny_encoder, tmp_path, name, task):
    plan = recipe(tiny_encoder, name, task)
    model, data = untrained(plan)
    fit(model, plan, data, data.examples)
    write_bundle(tmp_path / "bundle", model, plan, RETRIEVAL)
    bundle = read_bundle(tmp_path / "bundle")
    expected = predict(model, task_of(plan.schedule), data, data.examples)
    bundle.model.to(model.encoder.transformer.device)
    assert predict(bundle.model, bundle.task, data, data.examples) == expected
