import json
import shutil

import h5py
import numpy as np
import pytest

from whychain.anchors.embedders import load_embedder
from whychain.errors import WhychainError
from whychain.neural.elmo import Elmo


@pytest.fixture
def reference(mirror):
    return mirror / "elmo-reference"


def test_the_top_layer_is_that_of_the_original_code(reference):
    """Only a stream's first sentence starts from a zero state. The three share a batch, which tries padding."""
    firsts = [stream[0].split() for stream in json.loads((reference / "sentences.json").read_bytes())]
    found = Elmo(reference / "options.json", reference / "lm_weights.hdf5")(firsts)
    for number, layers in enumerate(found):
        with h5py.File(reference / f"lm_embeddings_{number}.hdf5") as file:
            np.testing.assert_allclose(layers[-1], np.concatenate(file["0"][...], -1), atol=1e-4, rtol=0)


def test_a_text_is_the_mean_of_its_words_and_layers_whatever_its_batch(reference):
    embedder = load_embedder(str(reference))
    vectors = embedder.embed(["John’s car didn't start.", "", "rain " * 40])
    (layers,) = embedder.elmo([["John", "'s", "car", "did", "n't", "start", "."]])
    np.testing.assert_allclose(vectors[0], layers.mean((0, 1)), atol=1e-5)
    assert np.isfinite(vectors).all()


def test_a_missing_or_damaged_file_is_named(reference, tmp_path):
    shutil.copy(reference / "options.json", tmp_path)
    with pytest.raises(WhychainError, match="found 1 and 0"):
        load_embedder(str(tmp_path))
    (tmp_path / "weights.hdf5").write_bytes((reference / "lm_weights.hdf5").read_bytes()[:9000])
    with pytest.raises(WhychainError, match="not a whole ELMo"):
        load_embedder(str(tmp_path))
