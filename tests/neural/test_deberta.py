import pytest
import torch
from transformers import AutoConfig, AutoModel

from whychain.neural.packing import token_vectors

V3 = {"relative_attention": True, "position_buckets": 8, "pos_att_type": ["c2p", "p2c"], "share_att_key": True}


@pytest.mark.parametrize(
    ("changes", "packed"),
    [
        ({}, True),
        ({"position_buckets": -1, "max_relative_positions": 6, "norm_rel_ebd": "layer_norm"}, True),
        ({"share_att_key": False}, False),
        ({"pos_att_type": ["c2p"]}, False),
        ({"conv_kernel_size": 3}, False),
    ],
)
def test_vectors_and_gradients_are_those_of_the_plain_model_at_any_length(changes, packed):
    torch.manual_seed(0)
    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = AutoConfig.for_model("deberta-v2", intermediate_size=32, initializer_range=0.5, **sizes, **V3 | changes)
    model, rows = AutoModel.from_config(config).eval(), []
    sequences = [torch.randint(1, 20, (length,)) for length in (3, 30, 1, 7)]
    plain = torch.cat([model(sequence[None]).last_hidden_state[0] for sequence in sequences])
    model.encoder.layer[0].intermediate.register_forward_pre_hook(lambda _, inputs: rows.append(inputs[0].numel() / 16))
    quick = token_vectors(model, [sequence.tolist() for sequence in sequences])
    weights = list(model.parameters())
    found = [[one, torch.autograd.grad(one[:, 0].sum(), weights)] for one in (plain, quick)]
    torch.testing.assert_close(*found, atol=1e-3, rtol=1e-3)
    assert rows == [41 if packed else 120]
