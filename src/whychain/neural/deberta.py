"""DeBERTa-v3 on packed tokens, and with only the relative positions that a batch reaches.

transformers runs it on padding too, and projects all 512 positions in each layer: most of its work on short texts.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import PreTrainedModel

from whychain.neural.layout import Layout


def is_deberta_v3(model: PreTrainedModel) -> bool:
    return (
        model.config.model_type == "deberta-v2"
        and model.encoder.relative_attention
        and model.encoder.conv is None
        and (first := model.encoder.layer[0].attention.self).share_att_key
        and set(first.pos_att_type) == {"c2p", "p2c"}
    )


def deberta_vectors(model: PreTrainedModel, padded: dict[str, Tensor], layout: Layout) -> Tensor:
    """The last hidden state of every real token: (tokens, width)."""
    embedded, positions = model.embeddings(**padded), model.encoder.get_rel_embedding()
    rows = (model.encoder.get_rel_pos(embedded)[0] + len(positions) // 2).clamp(0, len(positions) - 1)
    reached, rows = rows.unique(return_inverse=True)
    hidden, positions = layout.pack(embedded), positions[reached]
    for layer in model.encoder.layer:
        hidden = layer.attention.output(_attend(layer.attention.self, hidden, positions, rows, layout), hidden)
        hidden = layer.output(layer.intermediate(hidden), hidden)
    return hidden


def _attend(attention: Any, hidden: Tensor, positions: Tensor, rows: Tensor, layout: Layout) -> Tensor:
    """`rows[i, j]` is the row of `positions` for the distance from token i to token j."""
    heads = (attention.num_attention_heads, -1)
    projections = attention.query_proj, attention.key_proj, attention.value_proj
    query, key, value = (layout.pad(project(hidden).unflatten(-1, heads)).transpose(1, 2) for project in projections)
    positions = attention.pos_dropout(positions)
    as_query, as_key = (project(positions).unflatten(-1, heads) for project in projections[:2])
    rows = rows.expand(*query.shape[:2], -1, -1)
    to_position = torch.einsum("shid,phd->ship", query, as_key).gather(3, rows)
    from_position = torch.einsum("phd,shjd->shpj", as_query, key).gather(2, rows)
    scale = (3 * query.shape[-1]) ** -0.5  # for the three terms of a score
    bias = ((to_position + from_position) * scale).masked_fill(~layout.real[:, None, None, :], -torch.inf)
    mixed = scaled_dot_product_attention(query, key, value, bias, attention.dropout.p * attention.training, scale=scale)
    return layout.pack(mixed.transpose(1, 2)).flatten(1)
