import copy

import numpy as np
import pytest
import torch

from recipes import recipe, untrained
from whychain.evaluation.attack import attack, moved
from whychain.evaluation.faithfulness import chain_removals, direction_accuracy, held_out_edges
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.records import CausalPair, Evidence, Example
from whychain.training.predict import predict
from whychain.training.tasks import Choice


def test_moving_tokens_is_the_same_as_changing_their_rows_of_the_embeddings(tiny_encoder):
    model, data = untrained(recipe(tiny_encoder, "excar", "choice"))
    tokens = torch.tensor(model.encoder.tokenizer.convert_tokens_to_ids(["rain", "wet"]))
    moves, changed, batch = torch.randn(2, model.encoder.width), copy.deepcopy(model), data.batch([data.examples])
    changed.encoder.transformer.get_input_embeddings().weight[tokens] += moves
    with moved(model.encoder.transformer.get_input_embeddings(), tokens, moves):
        torch.testing.assert_close(model(batch).scores, changed(batch).scores)
    assert not torch.allclose(model(batch).scores, changed(batch).scores)


@pytest.mark.parametrize("name", ["bert", "excar", "mln", "fixed-strength", "concat"])
def test_an_attack_lowers_the_probability_of_every_right_answer_and_none_changes_nothing(tiny_encoder, name):
    model, data = untrained(recipe(tiny_encoder, name, "choice"))
    clean, attacked = attack(model, Choice(), data, data.examples, [0, 0.01])
    expected = [prediction.forward for prediction in predict(model, Choice(), data, data.examples)]
    assert clean["forward"].tolist() == pytest.approx(expected, abs=1e-5)
    assert (attacked["forward"] < clean["forward"])[clean["label"] == "forward"].all()


def test_removing_the_strongest_chain_lowers_a_score_that_is_made_of_strengths_most(tiny_encoder):
    model, data = untrained(recipe(tiny_encoder, "mln", "choice"))
    falls = chain_removals(model, data, data.examples, seed=0)
    assert len(falls) == sum(len(found.forward) > 1 for (found,) in data.evidence.values()) > 0
    assert (falls[:, 0] > falls[:, 1]).all()
    assert (falls[:, 1] > 0).all()


def test_held_out_edges_run_one_way_and_share_no_event_with_a_chain(tiny_encoder, tmp_path):
    pairs = [("rain", "mud"), ("heat", "thirst"), ("noise", "anger"), ("anger", "noise"), ("frost", "ice")]
    build_event_graph([CausalPair(*pair, "notes") for pair in pairs], tmp_path / "events", max_pairs=9, seed=0)
    _, data = untrained(recipe(tiny_encoder, "bert", "choice"))
    graph = EventGraph.open(tmp_path / "events")
    assert sorted(held_out_edges(graph, data, 9, seed=0)) == [("frost", "ice"), ("heat", "thirst")]
    assert len(held_out_edges(graph, data, 1, seed=0)) == 1


def test_direction_accuracy_compares_each_edge_with_its_reversal(tiny_encoder):
    edges = [("heat", "fire"), ("rain", "flood"), ("a crash", "a delay")]
    model, data = untrained(recipe(tiny_encoder, "excar", "choice"))

    def strength(cause, effect):
        example = Example.of_clauses("s", "s", cause, effect)
        alone = type(data)([example], {"s": [Evidence()]}, data.vectors, {})
        return predict(model, Choice(), alone, [example])[0].explanation.chains[0].strength

    expected = np.mean([strength(*edge) > strength(*edge[::-1]) for edge in edges])
    assert direction_accuracy(model, data, edges) == pytest.approx(expected)
    assert direction_accuracy(untrained(recipe(tiny_encoder, "fixed-strength", "choice"))[0], data, edges) == 0.5
