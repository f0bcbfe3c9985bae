from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

import tiny
from recipes import recipe, untrained
from whychain.errors import WhychainError
from whychain.records import Dataset, Evidence, Fold, Link
from whychain.training.first import train_first
from whychain.training.loop import new_model


def other_set():
    """The scored question's label is the opposite of what the rest teach."""
    texts = {"a": "rain", "b": "storm", "c": "fire", "copy": "The old bridge collapsed", "scored": "rain"}
    examples = [one for name, text in texts.items() for one in tiny.question(name, text, "delay", "school")]
    labels = {
        one.id: (Link.FORWARD if one.id.endswith("/0") != (one.document == "scored") else Link.NONE,)
        for one in examples
    }
    return Dataset(examples, labels, {"test": [Fold("test", ("a", "b", "c", "copy"), (), ("scored",))]})


OWN = tiny.question("own", "An old bridge collapses", "noise", "theft")


@pytest.fixture(scope="module")
def first(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first") / "choice"
    counts = train_first(recipe(tiny_encoder, "bert", "choice", epochs=15), other_set(), OWN, folder)
    return folder, counts


def test_neither_a_near_copy_of_the_tasks_items_nor_a_scored_item_is_trained_on(first):
    assert first[1] == {"items": 3, "near_copies": 1}


@pytest.mark.parametrize("name", ["bert", "lsin", "fused"])
def test_a_model_starts_with_what_was_learnt(tiny_encoder, first, name):
    examples = tiny.question("q", "rain", "delay", "school")
    parts = examples, {one.id: [Evidence()] for one in examples}, {}
    model, data = untrained(replace(recipe(tiny_encoder, name, "choice"), first=first[0]), parts)
    assert model(data.batch([examples])).scores.softmax(0)[0] > 0.9


def test_a_model_with_no_linear_layer_takes_the_encoder(tiny_encoder, first):
    plain = recipe(tiny_encoder, "excar", "choice")
    bert, excar = (new_model(replace(one, first=first[0])) for one in (recipe(tiny_encoder, "bert", "choice"), plain))
    torch.testing.assert_close(excar.encoder.state_dict(), bert.encoder.state_dict())
    with pytest.raises(AssertionError):
        torch.testing.assert_close(excar.encoder.state_dict(), new_model(plain).encoder.state_dict())


def test_bert_starts_as_the_one_that_was_trained_first(tiny_encoder, first):
    bert = new_model(replace(recipe(tiny_encoder, "bert", "choice"), first=first[0], seed=1))
    torch.testing.assert_close(bert.state_dict(), load_file(first[0] / "model.safetensors"))


def test_interactions_are_handed_on_to_bert_and_hinder_no_other_model(tiny_encoder, tmp_path):
    plan = recipe(tiny_encoder, "interactions", "choice")
    train_first(plan, other_set(), OWN, tmp_path / "first")
    bert = new_model(replace(plan, first=tmp_path / "first", seed=1))
    torch.testing.assert_close(bert.state_dict(), load_file(tmp_path / "first/model.safetensors"))
    lsin = new_model(replace(recipe(tiny_encoder, "lsin", "choice"), first=tmp_path / "first"))
    torch.testing.assert_close(lsin.encoder.state_dict(), bert.encoder.state_dict())


def test_the_tasks_own_data_cannot_be_first(tiny_encoder, tmp_path):
    with pytest.raises(WhychainError, match='Every item of "first.choice" is a near copy'):
        train_first(recipe(tiny_encoder, "bert", "choice"), other_set(), other_set().examples, tmp_path / "first")
