import copy

import pytest
import torch
from transformers import AutoConfig, AutoModel

from whychain.neural.deberta import skip_far_positions


@pytest.mark.parametrize("buckets", [8, -1])
def test_vectors_and_gradients_are_those_of_the_plain_model_at_any_length(buckets):
    torch.manual_seed(0)
    sizes = {"vocab_size": 20, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    relative = {"relative_attention": True, "position_buckets": buckets, "pos_att_type": ["c2p", "p2c"]}
    config = AutoConfig.for_model("deberta-v2", intermediate_size=32, initializer_range=0.5, **sizes, **relative)
    plain = AutoModel.from_config(config).eval()
    quick = copy.deepcopy(plain)
    skip_far_positions(quick)
    for length in (3, 30, 1, 7):
        tokens, found = torch.randint(20, (2, length)), []
        for model in (plain, quick):
            vectors = model(tokens).last_hidden_state
            found.append([vectors, torch.autograd.grad(vectors[..., 0].sum(), model.encoder.rel_embeddings.weight)])
        torch.testing.assert_close(*found, atol=1e-4, rtol=1e-4)
    assert quick.encoder.layer[0].attention.self.pos_ebd_size == 7
