import pytest
import torch
from transformers import AutoModelForCausalLM

from whychain.chunks.engines import LocalEngine
from whychain.comet.generate import Generator, generate_facts
from whychain.comet.prompts import prompt
from whychain.comet.settings import CometSettings, GenerationSettings
from whychain.comet.train import tail_losses, tokenize, train_comet
from whychain.errors import WhychainError
from whychain.neural.hub import load_pretrained
from whychain.neural.packing import enable_packing
from whychain.records import GENERATED, Fact, Triple

TRIPLES = [
    Triple("rain", "Causes", "flood", "notes"),
    Triple("rain", "IsA", "wet weather", "notes"),
    Triple("house fire", "Causes", "thick black smoke", "notes"),
    Triple("house fire", "IsA", "house fire", "notes"),
]
GENERATION = GenerationSettings(relations=("Causes", "IsA"), max_tokens=10)


def settings(base):
    return CometSettings(base=base, batch_size=4, learning_rate=0.01, max_epochs=1000, seed=0)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_language_model):
    folder = tmp_path_factory.mktemp("comet") / "model"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHYCHAIN_CACHE", str(folder.parent))
        return folder, train_comet(TRIPLES, TRIPLES[:2], folder, settings(tiny_language_model), max_steps=150)


def test_the_loss_is_transformers_own_on_the_tail_alone(tiny_language_model):
    model, tokenizer = load_pretrained(tiny_language_model, AutoModelForCausalLM)
    rows = tokenize(tokenizer, TRIPLES, 64)
    expected = [
        model(torch.tensor([row.prompt + row.tail]), labels=torch.tensor([[-100] * len(row.prompt) + row.tail])).loss
        for row in rows
    ]
    enable_packing(model)
    found = [losses.mean() for losses in tail_losses(model, rows).split([len(row.tail) for row in rows])]
    torch.testing.assert_close(found, expected)


def test_training_lowers_perplexity_within_its_limit_of_steps(trained):
    _, metrics = trained
    assert metrics["steps"] == 150
    assert metrics["perplexity_after"] < metrics["perplexity_before"] / 10


def test_learnt_tails_are_generated_and_one_that_repeats_its_head_is_dropped(trained):
    facts = generate_facts(trained[0], ["rain", "house fire"], GENERATION, LocalEngine())
    assert facts == [Fact(*triple[:3], GENERATED) for triple in TRIPLES[:3]]


def test_batched_tails_equal_generate_on_one_prompt_at_a_time(trained):
    generator = Generator(trained[0], GENERATION)
    prompts = [
        prompt(head, name) for head in ("rain", "fire", "house fire", "a late bus") for name in ("Causes", "IsA")
    ]
    expected = []
    for text in prompts:
        inputs = generator.tokenizer(text, return_tensors="pt")
        tail = generator.model.generate(**inputs, max_new_tokens=10)[0, inputs["input_ids"].shape[1] :]
        expected.append(generator.tokenizer.decode(tail[:-1]).strip() if tail[-1] == 0 else None)
    assert generator.tails(prompts) == expected
    assert len(set(expected)) > 2


def test_a_tail_that_does_not_end_is_dropped_with_a_warning(trained, capsys):
    short = GenerationSettings(relations=("Causes",), max_tokens=2)
    assert [fact.tail for fact in generate_facts(trained[0], ["rain", "house fire"], short, LocalEngine())] == ["flood"]
    assert "1 tails did not end" in capsys.readouterr().err


def test_with_no_triples_nothing_is_trained_or_generated(tmp_path, capsys):
    assert train_comet([], [], tmp_path / "comet", settings("unused"), max_steps=5)["steps"] == 0
    assert "no fact will be generated" in capsys.readouterr().err
    assert generate_facts(tmp_path / "comet", ["rain"], GENERATION, LocalEngine()) == []


def test_a_triple_longer_than_the_window_is_refused(tmp_path, tiny_language_model):
    triple = Triple("rain", "Causes", "flood " * 100, "notes.csv")
    with pytest.raises(WhychainError, match="notes.csv: .* at most 64"):
        train_comet([triple], [], tmp_path / "comet", settings(tiny_language_model), max_steps=1)
