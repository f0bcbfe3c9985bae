import pytest
import torch
from transformers import AutoModel

from whychain.errors import WhychainError
from whychain.neural.embedder import Embedder
from whychain.ready.chooser import Chooser
from whychain.ready.store import RANK, read_network, write_network
from whychain.ready.transformer import Adapter, Transformer


def test_it_is_transformers_bert_padded_or_not_and_a_new_adapter_changes_nothing(tiny_encoder):
    ours, theirs = Transformer(tiny_encoder), AutoModel.from_pretrained(tiny_encoder).eval()
    encodings = ours.tokenizer.encode_batch([("the rain fell", "the road was wet all day"), ("fire", "smoke")])
    found = ours(encodings, Adapter(ours, 4).eval())
    for one, vectors in zip(encodings, found, strict=True):
        expected = theirs(torch.tensor([one.ids]), token_type_ids=torch.tensor([one.type_ids])).last_hidden_state[0]
        torch.testing.assert_close(vectors[: len(one)], expected, atol=1e-5, rtol=1e-4)
    assert ours.weights == Embedder(tiny_encoder).weights


def test_a_network_is_read_back_only_over_the_encoder_that_it_was_trained_on(tiny_encoder, tmp_path):
    transformer, pairs = Transformer(tiny_encoder), [("rain", "flood")]
    chooser = Chooser(transformer, RANK).eval()
    write_network(chooser, tmp_path)
    torch.testing.assert_close(read_network(Chooser, transformer, tmp_path)(pairs), chooser(pairs), atol=0.01, rtol=0)
    transformer.weights = "another"
    with pytest.raises(WhychainError, match="not the one"):
        read_network(Chooser, transformer, tmp_path)
