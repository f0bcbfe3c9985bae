"""Run a transformer on sequences of different lengths without spending work on padding.

All tokens of a batch go through the linear layers as one row. Only attention sees them as padded sequences.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, PreTrainedModel

from whychain.neural.deberta import deberta_vectors, is_deberta_v3
from whychain.neural.hub import first_position
from whychain.neural.layout import Layout

PACKABLE = frozenset({"bert", "distilbert", "electra", "gpt2", "roberta", "xlm-roberta"})


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    layout: Layout,
    scaling: float | None = None,
    dropout: float = 0.0,
    **_: Any,
) -> tuple[Tensor, None]:
    """Attention within each sequence. Inputs (1, heads, tokens, size), output (1, tokens, heads, size)."""
    query, key, value = (layout.pad(part.squeeze(0).transpose(0, 1)).transpose(1, 2) for part in (query, key, value))
    causal = bool(module.is_causal)  # padding is on the right, where a causal model never looks
    mask = None if causal or layout.even else layout.real[:, None, None, :]
    mixed = scaled_dot_product_attention(query, key, value, mask, dropout, causal, scale=scaling)
    return layout.pack(mixed.transpose(1, 2))[None], None


AttentionInterface.register("packed", _attend)


def enable_packing(model: PreTrainedModel) -> None:
    """From here on, call the model through `token_vectors` only. DeBERTa-v3 needs no switch; the rest keep padding."""
    if model.config.model_type in PACKABLE:
        model.set_attn_implementation("packed")


def token_vectors(
    model: PreTrainedModel, sequences: Sequence[Sequence[int]], segments: Sequence[Sequence[int]] | None = None
) -> Tensor:
    """The last hidden state of every token, one sequence after another: (tokens, width)."""
    device = model.get_input_embeddings().weight.device
    layout = Layout.of([len(sequence) for sequence in sequences], device)
    inputs = {"input_ids": torch.tensor(list(chain.from_iterable(sequences)), device=device)}
    if segments is not None and getattr(model.config, "type_vocab_size", 0) > 1:
        inputs["token_type_ids"] = torch.tensor(list(chain.from_iterable(segments)), device=device)
    if model.config._attn_implementation != "packed":
        padded = {name: layout.pad(ids) for name, ids in inputs.items()}
        if is_deberta_v3(model):
            return deberta_vectors(model, padded, layout)
        return layout.pack(model(**padded, attention_mask=layout.real.long()).last_hidden_state)
    inputs["position_ids"] = layout.to_packed % layout.real.shape[1] + first_position(model)
    row = {name: ids[None] for name, ids in inputs.items()}
    return model(**row, layout=layout, use_cache=False).last_hidden_state.squeeze(0)


def pool(tokens: Tensor, groups: Sequence[Sequence[int]], mode: Literal["mean", "max"] = "mean") -> Tensor:
    """One vector for each group of rows, and zeros for an empty one: (tokens, width) -> (groups, width)."""
    rows = torch.tensor(list(chain.from_iterable(groups)), dtype=torch.long, device=tokens.device)
    starts = torch.tensor([0, *(len(group) for group in groups[:-1])], device=tokens.device).cumsum(0)
    return nn.functional.embedding_bag(rows, tokens.float(), starts, mode=mode)
