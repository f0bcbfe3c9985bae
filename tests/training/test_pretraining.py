import zlib
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import torch

import tiny
from recipes import recipe, untrained
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.models.encoder import load_encoder
from whychain.pretraining.copies import near_copies
from whychain.pretraining.learner import Learner, pretrain
from whychain.pretraining.lessons import Lesson, make_lessons
from whychain.pretraining.settings import PretrainingSettings
from whychain.pretraining.store import write_pretrained
from whychain.records import CausalPair, Evidence

ITEM = "The old bridge collapsed. The commuters arrived late."
COPIES = [
    CausalPair("The old bridge collapsed", "The commuters arrived late", "large"),
    CausalPair("an OLD bridge collapses", "commuters are arriving very late", "large"),
    CausalPair("commuters arrive late for work", "the old bridge suddenly collapsed", "large"),
    CausalPair("a bridge collapses", "to arrive late", "large"),
    CausalPair("rust", "closure", "large", "As the old bridge collapsed, commuters arrived late: rust caused closure."),
]


def embed(texts):
    """Texts that begin alike are near."""
    return np.array([np.random.default_rng(zlib.crc32(text.split()[0].encode())).normal(size=16) for text in texts])


def pairs(source, count):
    return [CausalPair(f"{source} cause{n}", f"topic{n % 5} {source} effect{n}", source) for n in range(count)]


def lessons(folder, edges, items=(), tokens=10**6, seed=0):
    build_event_graph(iter(edges), folder, max_pairs=10_000, seed=0)
    return make_lessons(EventGraph.open(folder), items, embed, lambda _: 20, tokens, seed)


def test_no_item_of_a_task_nor_a_near_copy_is_a_lesson(tmp_path):
    other = CausalPair("The old bridge collapsed", "engineers inspected the steel", "large")
    edges = [*pairs("large", 60), *COPIES, other]
    assert len(lessons(tmp_path, edges)) == len(edges)
    kept = lessons(tmp_path, edges, [ITEM])
    assert not [one for one in kept if "late" in one.cause + one.effect + one.sentence]
    assert len(kept) >= 60


def test_a_wrong_effect_does_not_make_an_item_either(tmp_path):
    edges = [CausalPair("The old bridge collapsed", "noise", "a"), CausalPair("snow", "commuters arrived late", "a")]
    assert {one.effect for one in lessons(tmp_path, edges)} == {"noise", "commuters arrived late"}
    assert {one.effect for one in lessons(tmp_path, edges, [ITEM])} <= {"commuters arrived late"}


def test_near_copies_are_found_in_chinese_and_in_texts_of_stop_words():
    texts = ["因为暴雨，道路被淹没了", "价格上涨导致需求下降", "So it is", ""]
    assert near_copies(texts, ["暴雨 道路被淹没", "It is so."]).tolist() == [True, False, True, False]


def test_a_wrong_effect_is_near_the_true_one_from_its_source_and_no_effect_of_the_cause(tmp_path):
    edges = [*pairs("large", 300), *pairs("small", 60), CausalPair("large cause0", "topic0 large effect5", "large")]
    edges += [CausalPair("hen", "egg", "large"), CausalPair("egg", "hen", "large")]
    found = lessons(tmp_path, edges)
    assert len(found) == 361
    assert all(one.wrong.split()[:2] == one.effect.split()[:2] for one in found)
    assert {(one.cause, one.wrong) for one in found}.isdisjoint(edge[:2] for edge in edges)


def test_the_tokens_are_shared_among_the_sources_and_the_seed_decides_the_rest(tmp_path):
    edges = [*pairs("large", 1000), *pairs("small", 60)]
    found = lessons(tmp_path, edges, tokens=2010)
    assert sorted(one.source for one in found) == ["large"] * 50 + ["small"] * 50
    assert found == lessons(tmp_path, edges, tokens=2010) != lessons(tmp_path, edges, tokens=2010, seed=1)


def test_a_sentence_is_read_only_if_it_holds_both_events(tmp_path):
    said = "Prices rose because Crops failed."
    edges = [CausalPair("crops failed", "prices rose", "a", said), CausalPair("rain", "flood", "a", "It got wet.")]
    found = {one.cause: one.in_sentence() for one in lessons(tmp_path, edges)}
    assert found["rain"] == []
    assert [found["crops failed"][0].mention(event) for event in (0, 1)] == ["Crops failed", "Prices rose"]


@pytest.fixture(scope="module")
def pretrained(tiny_encoder, tmp_path_factory):
    causes, effects = ["rain", "storm", "fire", "theft"], ["flood", "delay", "smoke", "crash"]
    taught = [Lesson(one, other, "school", f"{other} after {one}", "a") for one, other in product(causes, effects)] * 20
    torch.manual_seed(0)
    encoder = load_encoder(recipe(tiny_encoder, "bert", "choice").encoder, "choice", "float32")
    learner, folder = Learner(encoder), tmp_path_factory.mktemp("pretrained")
    assert learner.length(taught[0]) == 20
    assert learner.length(Lesson("rain " * 200, "flood", "school", "", "a")) is None
    settings = PretrainingSettings(tokens=1, batch_size=4, head_learning_rate=0.01, seed=0)
    accuracies = pretrain(learner, taught, 0.003, settings, tmp_path_factory.mktemp("scratch"))
    write_pretrained(folder, learner, taught, accuracies)
    return folder


@pytest.mark.parametrize("name", ["bert", "excar", "lsin", "fused"])
def test_every_model_starts_from_what_was_learnt(tiny_encoder, pretrained, name):
    examples = [tiny.sentence(text, text) for text in ("[rain] [flood]", "[flood] [rain]", "[rain] [school]")]
    parts = examples, {one.id: [Evidence()] for one in examples}, {}
    model, data = untrained(replace(recipe(tiny_encoder, name, "choice"), pretrained=pretrained), parts)
    assert model(data.batch([examples])).scores.softmax(0)[0] > 0.9
    for_eci, _ = untrained(replace(recipe(tiny_encoder, name, "eci"), pretrained=pretrained))
    torch.testing.assert_close(for_eci.encoder.state_dict(), model.encoder.state_dict())
