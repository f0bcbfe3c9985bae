import pytest
import torch
from transformers import AutoConfig, AutoModel

from whychain.models.shortcuts import BERT_LIKE, QuickDropout, some_token_vectors
from whychain.neural.packing import enable_packing


@pytest.mark.parametrize("kind", [*sorted(BERT_LIKE), "distilbert", "albert"])
def test_the_wanted_vectors_are_those_of_a_plain_pass(kind):
    torch.manual_seed(0)
    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = AutoModel.from_config(AutoConfig.for_model(kind, intermediate_size=32, **sizes)).eval()
    sequences = [[3, 4, 5], [6, 7, 8, 9, 10]]
    plain = torch.cat([model(torch.tensor([sequence])).last_hidden_state[0] for sequence in sequences])
    enable_packing(model)
    for wanted in ([0, 3, 6], [7]):
        torch.testing.assert_close(some_token_vectors(model, sequences, [[0] * 3, [0] * 5], wanted), plain[wanted])


def test_dropout_drops_its_share_evenly_and_keeps_the_mean():
    torch.manual_seed(0)
    inputs = torch.ones(25_001, 4, requires_grad=True)
    outputs = QuickDropout(0.2)(inputs)
    outputs.sum().backward()
    assert outputs.unique().tolist() == [0, 1.25]
    assert (outputs == 0).float().mean(0).tolist() == pytest.approx([0.2] * 4, abs=0.01)
    assert torch.equal(inputs.grad, outputs)
    assert torch.equal(QuickDropout(0.2).eval()(inputs), inputs)
