import pytest
import torch
from transformers import AutoConfig, AutoModel

from whychain.neural.packing import PACKABLE, enable_packing, token_vectors


@pytest.mark.parametrize("family", [*sorted(PACKABLE), "deberta-v2", "mpnet"])
@pytest.mark.parametrize("lengths", [[5, 1, 9, 3], [4, 4]])
def test_packed_sequences_equal_transformers_on_each_alone(family, lengths):
    torch.manual_seed(0)
    config = AutoConfig.for_model(family, vocab_size=50, hidden_size=16, num_hidden_layers=2, num_attention_heads=2)
    config.initializer_range = 0.2
    model = AutoModel.from_config(config).eval()
    sequences = [torch.randint(5, 50, (length,)) for length in lengths]
    expected = torch.cat([model(sequence[None]).last_hidden_state[0] for sequence in sequences])
    enable_packing(model)
    found = token_vectors(model, [sequence.tolist() for sequence in sequences])
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)
    assert (model.config._attn_implementation == "packed") == (family in PACKABLE)
