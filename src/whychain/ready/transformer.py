"""A frozen BERT in plain PyTorch, with low-rank adapters.

Importing transformers takes longer than all else before a first answer, and the ready model needs one architecture.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from whychain.chunks.batching import by_length
from whychain.errors import WhychainError
from whychain.neural.hardware import best_device

ATTENTION = ("attention.self.query", "attention.self.key", "attention.self.value")
LINEAR = (*ATTENTION, "attention.output.dense", "intermediate.dense", "output.dense")
BATCH_TOKENS = 1024
DROPOUT = 0.1


@contextmanager
def inference() -> Iterator[None]:
    """No gradients, and no oneDNN: it keeps a kernel for each shape of batch, and those scatter over the heap.

    With them, a long run's memory more than doubles. Without them it is a little slower at most.
    """
    with torch.inference_mode(), torch.backends.mkldnn.flags(False, None, None, None):
        yield


class Transformer:
    """`name` is a model on the hub, or a folder with its config.json, tokenizer.json and model.safetensors."""

    def __init__(self, name: str) -> None:
        config, tokenizer, weights = (
            _file(name, file) for file in ("config.json", "tokenizer.json", "model.safetensors")
        )
        self.name, self.config, self.device = name, json.loads(config.read_bytes()), best_device()
        self.width: int = self.config["hidden_size"]
        self.tokenizer = Tokenizer.from_file(str(tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text
        self.tensors = {
            key: tensor.to(self.device)
            for key, tensor in load_file(weights).items()
            if tensor.is_floating_point() and not key.startswith("pooler.")
        }

    @cached_property
    def weights(self) -> str:
        """Their digest, as `hub.weights_digest` gives it."""
        digest = hashlib.sha256()
        for _, tensor in sorted(self.tensors.items()):
            digest.update(tensor.cpu().numpy().data)
        return digest.hexdigest()

    def __call__(self, encodings: Sequence[Encoding], adapter: "Adapter | None" = None) -> Tensor:
        """(sequences, longest, width), zero in the padding. Tokens past the last position share it, so none is cut."""
        ids, segments, real = (
            nn.utils.rnn.pad_sequence([torch.tensor(getattr(one, field)) for one in encodings], True).to(self.device)
            for field in ("ids", "type_ids", "attention_mask")
        )
        positions = torch.arange(ids.shape[1], device=self.device).clamp(max=self.config["max_position_embeddings"] - 1)
        parts = {"word": ids, "token_type": segments, "position": positions}
        word, segment, place = (self.tensors[f"embeddings.{part}_embeddings.weight"][at] for part, at in parts.items())
        hidden = self._norm(word + segment + place, "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            hidden = self._layer(hidden, real.bool()[:, None, None], f"encoder.layer.{layer}", adapter)
        return hidden * real[..., None]

    @inference()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, width): each text's mean token vector, with no adapter."""
        encodings = self.tokenizer.encode_batch(list(texts))
        vectors = np.zeros((len(texts), self.width), np.float32)
        for rows in like_lengths(encodings):
            sums = self([encodings[row] for row in rows]).sum(1).cpu().numpy()
            vectors[rows] = sums / np.array([[len(encodings[row])] for row in rows], np.float32)
        return vectors

    def _layer(self, hidden: Tensor, visible: Tensor, layer: str, adapter: "Adapter | None") -> Tensor:
        def linear(inputs: Tensor, part: str) -> Tensor:
            name = f"{layer}.{part}"
            outputs = functional.linear(inputs, self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"])
            return outputs if adapter is None else outputs + adapter(inputs, name)

        def added(inputs: Tensor, update: Tensor, part: str) -> Tensor:
            update = functional.dropout(linear(update, f"{part}.dense"), DROPOUT, bool(adapter and adapter.training))
            return self._norm(inputs + update, f"{layer}.{part}")

        heads = (self.config["num_attention_heads"], -1)
        query, key, value = (linear(hidden, part).unflatten(2, heads).transpose(1, 2) for part in ATTENTION)
        attended = functional.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)
        hidden = added(hidden, attended, "attention.output")
        return added(hidden, functional.gelu(linear(hidden, "intermediate.dense")), "output")

    def _norm(self, inputs: Tensor, owner: str) -> Tensor:
        weight, bias = (self.tensors[f"{owner}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(inputs, (self.width,), weight, bias, self.config["layer_norm_eps"])


class Adapter(nn.Module):
    """A low-rank update for each linear layer (LoRA). It starts at zero."""

    def __init__(self, transformer: Transformer, rank: int) -> None:
        super().__init__()
        self.updates = nn.ModuleDict()
        for layer in range(transformer.config["num_hidden_layers"]):
            for name in (f"encoder.layer.{layer}.{part}" for part in LINEAR):
                outputs, inputs = transformer.tensors[f"{name}.weight"].shape
                down, up = nn.Linear(inputs, rank, bias=False), nn.Linear(rank, outputs, bias=False)
                nn.init.zeros_(up.weight)
                self.updates[name.replace(".", "-")] = nn.Sequential(down, up)

    def forward(self, inputs: Tensor, name: str) -> Tensor:
        return self.updates[name.replace(".", "-")](inputs)


def like_lengths(encodings: Sequence[Encoding]) -> Iterator[list[int]]:
    """Batches of row numbers, with little padding."""
    return by_length([len(encoding) for encoding in encodings], BATCH_TOKENS)


def _file(name: str, file: str) -> Path:
    if Path(name).is_dir():
        return Path(name) / file
    try:
        cached = try_to_load_from_cache(name, file)  # a download would ask the hub each time
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
    except OSError as error:
        raise WhychainError(
            f'Could not download the encoder "{name}" ({type(error).__name__}). It is needed once: check the '
            "connection to the model hub, or copy it into the hub's cache (HF_HOME)."
        ) from error
