import pytest
import torch

import tiny
from recipes import recipe, untrained
from whychain.models.encoder import Context
from whychain.models.interactions import Interactions
from whychain.records import Evidence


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
