import pickle
import subprocess
import sys

import numpy as np
import pytest
from transformers import AutoModel, AutoTokenizer

import tiny
from whychain.errors import WhychainError
from whychain.neural.embedder import Embedder
from whychain.neural.quantise import has_int8

TEXTS = ["the river burst its banks", "fire", "prices rose after the harvest failed"]


def test_a_vector_is_the_mean_of_the_plain_models_tokens(tiny_encoder):
    model, tokenizer = AutoModel.from_pretrained(tiny_encoder), AutoTokenizer.from_pretrained(tiny_encoder)
    expected = [model(**tokenizer(text, return_tensors="pt"))[0][0].mean(0).detach().numpy() for text in TEXTS]
    np.testing.assert_allclose(Embedder(tiny_encoder).embed(TEXTS), expected, atol=1e-5)


def test_the_end_of_a_text_longer_than_the_window_counts(tiny_encoder):
    one, other = Embedder(tiny_encoder).embed(["rain " * tiny.WINDOW + ending for ending in ("fire", "theft")])
    assert abs(one - other).max() > 1e-3


@pytest.mark.skipif(not has_int8(), reason="needs an x86 CPU and no GPU")
def test_int8_vectors_are_near_the_exact_ones_and_cached_apart(tiny_encoder):
    exact, rough = Embedder(tiny_encoder), Embedder(tiny_encoder, int8=True)
    error = np.linalg.norm(exact.embed(TEXTS) - rough.embed(TEXTS)) / np.linalg.norm(exact.embed(TEXTS))
    assert 1e-4 < error < 0.1
    assert exact.fingerprint != rough.fingerprint
    assert pickle.loads(pickle.dumps(rough))(TEXTS) == rough(TEXTS)


def test_a_folder_with_no_model_gets_a_clear_message(tmp_path):
    with pytest.raises(WhychainError, match="Could not load the model"):
        Embedder(str(tmp_path))


@pytest.mark.parametrize("order", ["faiss, torch", "torch, faiss"])
def test_faiss_and_torch_work_in_either_import_order(order):
    code = (
        f"import {order}; from whychain.anchors.index import build_index, nearest;"
        "v = (torch.randn(500, 300) @ torch.randn(300, 64)).numpy(); print(nearest(build_index(v), v, 1)[7][0][0])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "7\n"
