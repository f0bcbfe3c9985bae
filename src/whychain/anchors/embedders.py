"""The embedder that a name stands for: a transformer, or a folder with ELMo's files."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from whychain.chunks.batching import by_length
from whychain.chunks.resume import fingerprint
from whychain.errors import WhychainError
from whychain.neural import elmo
from whychain.neural.embedder import BATCH_TOKENS, Embedder
from whychain.neural.hardware import best_device

# As in ELMo's training text, punctuation and clitics stand apart: "did n't", "John 's".
_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:[-.]\w+)*|\S")


class ElmoEmbedder(Embedder):
    """The mean over a text's words and over ELMo's layers."""

    def __init__(self, folder: Path) -> None:
        found = [sorted(folder.glob(pattern)) for pattern in ("*options.json", "*weights.hdf5")]
        if [len(paths) for paths in found] != [1, 1]:
            raise WhychainError(
                f"{folder} should hold one of ELMo's *options.json and one of its *weights.hdf5; found "
                f"{len(found[0])} and {len(found[1])}. See docs/excar.md."
            )
        (options,), (weights,) = found
        try:
            self.elmo = elmo.Elmo(options, weights)
            self.elmo([["rain"]])
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RuntimeError) as error:
            raise WhychainError(
                f"{options.name} and {weights.name} in {folder} are not a whole ELMo ({error}). Download both again."
            ) from error
        self.name, self.width, self.weights = str(folder), self.elmo.width, fingerprint(options, weights)
        self.fingerprint = fingerprint(self.weights, Path(__file__), Path(elmo.__file__))

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        self.elmo.to(best_device())
        sentences = [_TOKEN.findall(text.replace("’", "'")) or [""] for text in texts]
        vectors = np.zeros((len(texts), self.width), np.float32)
        for batch in by_length([len(words) for words in sentences], BATCH_TOKENS):
            found = self.elmo([sentences[index] for index in batch])
            vectors[batch] = torch.stack([layers.mean((0, 1)) for layers in found]).cpu().numpy()
        return vectors


def load_embedder(name: str, *, int8: bool = False) -> Embedder:
    """`int8` is for transformers alone."""
    folder = Path(name)
    is_elmo = any(folder.glob("*.hdf5")) or any(folder.glob("*options.json"))
    return ElmoEmbedder(folder) if is_elmo else Embedder(name, int8=int8)
