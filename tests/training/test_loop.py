import math
import sys
from dataclasses import replace
from functools import partial

import pytest
import torch

import tiny
from recipes import RETRIEVAL, recipe, untrained
from whychain.errors import WhychainError
from whychain.evidence.store import write_evidence
from whychain.prepared import write_dataset
from whychain.records import Dataset, Fold, Link
from whychain.runs import read_run
from whychain.training.bundles import read_bundle, write_bundle
from whychain.training.folds import Job, train_folds
from whychain.training.loop import fit
from whychain.training.tasks import Choice, Eci


def test_a_seed_repeats_a_run_and_another_does_not(tiny_encoder):
    def curve(seed):
        plan = recipe(tiny_encoder, "excar", "eci", seed=seed)
        model, data = untrained(plan)
        return fit(model, plan, data, data.examples, data.examples)

    assert curve(1) == curve(1) != curve(2)


def test_watching_changes_no_weight(tiny_encoder):
    plan, weights = recipe(tiny_encoder, "lsin", "eci"), []
    for watched in (0, 3):
        model, data = untrained(plan)
        fit(model, plan, data, data.examples, data.examples[:watched])
        weights.append(model.state_dict())
    torch.testing.assert_close(*weights, atol=0, rtol=0)


def test_a_loss_that_diverges_is_reported(tiny_encoder):
    plan = recipe(tiny_encoder, "bert", "eci")
    plan = replace(plan, encoder=plan.encoder.model_copy(update={"learning_rate": 1e30}))
    model, data = untrained(plan)
    with pytest.raises(WhychainError, match="Lower the learning rates"):
        fit(model, plan, data, data.examples)


def test_the_losses_are_the_log_probabilities_of_what_the_label_allows():
    scores = torch.tensor([[2.0, 3.0]]).log().expand(4, 2)  # no link, forward and backward as 1 : 2 : 3
    losses = Eci(1).losses(scores, [], [Link.NONE, Link.FORWARD, Link.BACKWARD, Link.CAUSAL])
    assert losses.tolist() == pytest.approx([-math.log(share / 6) for share in (1, 2, 3, 5)])
    questions = [tiny.question("q", "a", "b", "c"), tiny.question("r", "a", "b", "c", "d")]
    losses = Choice().losses(torch.tensor([[1.0], [3], [1], [1], [2]]).log(), questions, [])
    assert losses.tolist() == pytest.approx([-math.log(share / 4) for share in (1, 3, 1, 1, 2)])


@pytest.fixture
def train(tmp_path):
    def run(plan, folds, final_fit=True, only_fold=None):
        examples, evidence, labels = tiny.task_data("eci")
        write_dataset(tmp_path / "dataset", Dataset(examples, labels, {"test": folds}))
        write_evidence(tmp_path / "evidence", evidence)
        places = {"dataset": tmp_path / "dataset", "evidence": tmp_path / "evidence"}
        job = Job(recipe=plan, retrieval=RETRIEVAL, split="test", final_fit=final_fit, only_fold=only_fold, **places)
        train_folds(job, tmp_path / "run", tmp_path / "bundle")
        return read_run(tmp_path / "run").predictions

    return run


def test_each_fold_scores_its_own_documents_and_the_final_fit_can_be_skipped(train, tiny_encoder, tmp_path):
    folds = [Fold("a", ("s1", "s2"), (), ("s3",)), Fold("b", ("s3",), ("s1",), ("s1", "s2"))]
    found = train(recipe(tiny_encoder, "bert", "eci"), folds, final_fit=False).to_pylist()
    assert [(row["fold"], row["example"]) for row in found] == [("a", "s3")] * 3 + [("b", "s1")] * 3 + [("b", "s2")]
    with pytest.raises(WhychainError, match="final_fit was false"):
        read_bundle(tmp_path / "bundle")


def test_a_fold_run_alone_predicts_what_it_does_among_the_others(train, tiny_encoder):
    plan = recipe(tiny_encoder, "lsin", "eci")
    folds = [Fold("a", ("s1", "s2"), (), ("s3",)), Fold("b", ("s3",), (), ("s1", "s2"))]
    together = train(plan, folds, final_fit=False).to_pylist()
    assert train(plan, folds, only_fold=2).to_pylist() == [row for row in together if row["fold"] == "b"]
    with pytest.raises(WhychainError, match="only_fold is 3, but .* has 2 folds"):
        train(plan, folds, only_fold=3)


def test_two_processes_train_the_model_that_one_does(train, tiny_encoder, tmp_path, monkeypatch):
    """Without dropout, that is. The last batch has one sentence, so a process goes without."""
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    steady = tiny.make_encoder(tmp_path / "steady", hidden_dropout_prob=0, attention_probs_dropout_prob=0)
    plan, folds = partial(recipe, steady, "bert", "eci"), [Fold("a", ("s1", "s2", "s3"), ("s1",), ("s1", "s3"))]
    one, two = (train(plan(epochs=3, processes=count), folds)["forward"].to_pylist() for count in (1, 2))
    assert two == pytest.approx(one, abs=1e-3)
    assert train(plan(epochs=1), folds)["forward"].to_pylist() != pytest.approx(one, abs=1e-2)


def test_a_bundle_keeps_the_encoders_depth_and_connective(tiny_encoder, tmp_path):
    plain = recipe(tiny_encoder, "bert", "choice")
    own = replace(plain, encoder=plain.encoder.model_copy(update={"layers": 1, "connective": "so"}))
    model, data = untrained(own)
    write_bundle(tmp_path / "bundle", model, own, RETRIEVAL)
    loaded, batch = read_bundle(tmp_path / "bundle").model, data.batch([data.examples])
    assert len(loaded.encoder.transformer.encoder.layer) == 1
    (reading,) = loaded.encoder.readings(data.examples[0])
    assert loaded.encoder.tokenizer.decode(reading.tokens) == "[CLS] the rain fell, so the street was wet. [SEP]"
    torch.testing.assert_close(loaded(batch).scores, model(batch).scores)


def test_only_the_top_layers_are_trained_if_so_set(tiny_encoder):
    def training(layers):
        plain = recipe(tiny_encoder, "bert", "eci")
        return replace(plain, encoder=plain.encoder.model_copy(update={"trained_layers": layers}))

    model, data = untrained(training(1))
    before = {name: weight.clone() for name, weight in model.encoder.named_parameters()}
    fit(model, training(1), data, data.examples)
    moved = {name for name, weight in model.encoder.named_parameters() if not torch.equal(weight, before[name])}
    assert moved
    assert all(".layer.1." in name for name in moved)
    with pytest.raises(WhychainError, match='"trained_layers" is 3, but .* has 2 layers'):
        untrained(training(3))
