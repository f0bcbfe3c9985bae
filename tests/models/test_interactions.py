import pytest
import torch
from transformers import AutoModel, AutoTokenizer

import tiny
from recipes import recipe, untrained
from whychain.models.encoder import Context
from whychain.models.interactions import Interactions
from whychain.records import Evidence, Example, Span
from whychain.training.loop import new_model


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return new_model(recipe(tiny_encoder, "interactions", "eci")).encoder.eval()


def test_each_pair_gets_the_vectors_of_the_words_between_its_events(encoder, tiny_encoder):
    example = tiny.sentence("s", "the [rain] caused a [flood] [delay]")
    inputs = AutoTokenizer.from_pretrained(tiny_encoder)(example.text, return_tensors="pt")
    tokens = AutoModel.from_pretrained(tiny_encoder)(**inputs)[0][0]
    context = encoder.in_context([tiny.sentence("other", "[fire] and [smoke]"), example], between=True)
    for rows, positions in zip(context.between[1:], ([3, 4], [3, 4, 5], []), strict=True):
        torch.testing.assert_close(context.tokens[rows], tokens[positions], atol=1e-5, rtol=0)


def test_nothing_lies_between_an_event_and_one_within_it(encoder):
    text = "the driver turned the engine off"
    example = Example("s", "s", text, ((Span(11, 17), Span(29, 32)), (Span(22, 28),)), ((0, 1),))
    assert encoder.in_context([example], between=True).between == [[]]


def test_a_windowed_pair_reads_no_more_than_its_window(encoder):
    example = tiny.sentence("s", f"[rain] {'the road ' * tiny.WINDOW}[flood]")
    assert 0 < len(encoder.in_context([example], between=True).between[0]) <= tiny.WINDOW - 4


@pytest.mark.parametrize("other", [[1], [0, 0]], ids=["another word", "the same word twice"])
def test_the_words_between_and_their_number_each_move_the_score(other):
    torch.manual_seed(0)
    events, tokens = torch.randn(2, 2, 8)
    scores = Interactions(8, 2, dropout=0)(Context(events, events, [0, 0], [1, 1], tokens, [[0], other]))
    assert (scores[0] - scores[1]).abs().max() > 1e-3


@pytest.mark.parametrize(("name", "additive"), [("bert", True), ("interactions", False)])
def test_without_them_a_score_is_a_sum_of_one_part_for_each_event(tiny_encoder, name, additive):
    example = tiny.sentence("s", "[rain] and [fire] and [smoke] and [theft]")
    model, data = untrained(recipe(tiny_encoder, name, "eci"), ([example], {"s": [Evidence()] * 6}, {}))
    score = dict(zip(example.pairs, model(data.batch([[example]])).scores, strict=True))
    assert torch.allclose(score[0, 2] + score[1, 3], score[0, 3] + score[1, 2], atol=1e-5) == additive
