"""One vector per short text: the mean of a frozen transformer's token vectors."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel

from whychain.chunks.batching import by_length
from whychain.chunks.resume import fingerprint
from whychain.neural.hardware import best_device
from whychain.neural.hub import load_pretrained, weights_digest, window_of
from whychain.neural.packing import enable_packing, pool, token_vectors
from whychain.neural.quantise import has_int8, quantise

BATCH_TOKENS = 1024
CALIBRATION = ("Heavy rain flooded the streets, and the shops had to close.", "someone wants to eat", "prices rose")


class Embedder:
    """`int8` quantises the linear layers on an x86 CPU, and is ignored elsewhere."""

    def __init__(self, name: str, *, int8: bool = False) -> None:
        self.name = name
        self.model, self.tokenizer = load_pretrained(name, AutoModel)
        self.width: int = self.model.config.hidden_size
        self.window = window_of(self.model, self.tokenizer)
        self.weights = weights_digest(self.model)
        self.int8 = int8 and has_int8()
        code = [Path(__file__).with_stem(stem) for stem in ("deberta", "embedder", "layout", "packing", "quantise")]
        self.fingerprint = fingerprint(self.weights, self.int8, *code)
        enable_packing(self.model)
        if self.int8:
            quantise(self.model, lambda: self.embed(CALIBRATION))

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width), float32. A text longer than the window is embedded in pieces, and they are averaged."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        if not texts:
            return vectors
        if not self.int8:
            self.model.to(best_device())
        encoded = self.tokenizer(
            list(texts),
            truncation=True,
            max_length=self.window,
            return_overflowing_tokens=True,
            return_attention_mask=False,
            return_token_type_ids=False,
        )
        pieces, owners = encoded["input_ids"], np.array(encoded["overflow_to_sample_mapping"])
        for batch in by_length([len(piece) for piece in pieces], BATCH_TOKENS):
            sequences = [pieces[index] for index in batch]
            groups = [range(*bounds) for bounds in pairwise(accumulate(map(len, sequences), initial=0))]
            np.add.at(vectors, owners[batch], pool(token_vectors(self.model, sequences), groups).cpu().numpy())
        return vectors / np.bincount(owners).astype(np.float32)[:, None]

    def __call__(self, texts: Sequence[str]) -> list[bytes]:
        """Each vector in float16, as the cache holds it."""
        return [vector.tobytes() for vector in self.embed(texts).astype(np.float16)]

    def decode(self, stored: Sequence[bytes]) -> np.ndarray:
        return np.frombuffer(b"".join(stored), np.float16).reshape(-1, self.width).astype(np.float32)
