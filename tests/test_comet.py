import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

import tiny
from benchmarks.studies.comet import measure, novelty
from whychain.chunks.engines import LocalEngine
from whychain.comet.generate import Generator, generate_facts
from whychain.comet.language_models import adopt_checkpoint
from whychain.comet.prompts import TEMPLATE, prompt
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


def test_the_papers_gpt_learns_to_end_its_tails(tmp_path):
    base = tiny.make_first_gpt(tmp_path / "gpt")
    train_comet(TRIPLES[:2], [], tmp_path / "comet", settings(base), max_steps=120)
    facts = generate_facts(
        tmp_path / "comet", ["rain"], GENERATION.model_copy(update={"max_tokens": 12}), LocalEngine()
    )
    assert facts == [Fact(*triple[:3], GENERATED) for triple in TRIPLES[:2]]


def test_a_comet_trained_before_can_be_taken_as_a_checkpoint(trained, tmp_path):
    adopt_checkpoint(str(trained[0]), TEMPLATE, tmp_path / "comet")
    facts = generate_facts(tmp_path / "comet", ["rain"], GENERATION, LocalEngine())
    assert [fact.tail for fact in facts] == ["flood", "wet weather"]


@pytest.mark.parametrize("kind", ["bart", "t5"])
def test_a_sequence_to_sequence_checkpoint_is_prompted_its_own_way_and_is_no_base(tmp_path, tiny_language_model, kind):
    tokenizer = AutoTokenizer.from_pretrained(tiny_language_model)
    tokenizer.add_special_tokens({"extra_special_tokens": ["[GEN]"], "pad_token": "<pad>"})
    sizes = {f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in (("layers", 1), ("ffn_dim", 32))}
    ids = {"pad_token_id": tokenizer.pad_token_id, "eos_token_id": 0, "decoder_start_token_id": 0, "bos_token_id": None}
    torch.manual_seed(0)
    own = {"bart": {"dropout": 0, **sizes}, "t5": {"dropout_rate": 0, "num_layers": 1, "d_ff": 32, "d_kv": 4}}[kind]
    config = AutoConfig.for_model(kind, vocab_size=len(tokenizer), d_model=32, **own, **ids)
    model = AutoModelForSeq2SeqLM.from_config(config)
    inputs = tokenizer(["rain Causes [GEN]", "rain IsA [GEN]"], padding=True, return_tensors="pt")
    labels = tokenizer([" flood<end>", " wet weather<end>"], padding=True, return_tensors="pt")["input_ids"]
    optimiser = torch.optim.Adam(model.parameters(), 0.005)
    for _ in range(100):
        model(inputs["input_ids"], inputs["attention_mask"], labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / kind)

    adopt_checkpoint(str(tmp_path / kind), "{head} {relation} [GEN]", tmp_path / "comet")
    facts = generate_facts(tmp_path / "comet", ["rain"], GENERATION, LocalEngine())
    assert [fact.tail for fact in facts] == ["flood", "wet weather"]
    with pytest.raises(WhychainError, match="comet_checkpoint.name"):
        train_comet(TRIPLES, [], tmp_path / "other", settings(str(tmp_path / kind)), max_steps=1)


def test_braces_in_a_head_stay_text():
    assert prompt("{words} {0}", "HasA", "{head}|{relation}|{words}") == "{words} {0}|HasA|has"


def test_novelty_counts_triples_and_tails_that_training_lacks():
    tails = ["Flood", "flood", "thick black smoke", None]
    assert novelty(TRIPLES, tails, TRIPLES[:2]) == {
        "no tail": "25.0",
        "novel triples": "66.7",
        "novel tails": "33.3",
        "test triples": "66.7",
    }


def test_measured_on_its_held_out_triples_a_comet_has_the_perplexity_that_training_reported(trained):
    folder, reported = trained
    found = measure(folder, TRIPLES[:2], TRIPLES)
    assert (found["perplexity"], found["novel triples"]) == (reported["perplexity_after"], "0.0")
