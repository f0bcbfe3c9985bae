"""Spare DeBERTa the relative positions that a batch does not reach. This changes nothing that it computes."""

from typing import Any

from transformers import PreTrainedModel


def skip_far_positions(model: PreTrainedModel) -> None:
    """Each layer projects all 512 of them, and copies them for each sequence: most of its work on short texts."""
    if model.config.model_type == "deberta-v2" and model.encoder.relative_attention:
        for layer in model.encoder.layer:
            layer.attention.self.register_forward_pre_hook(_keep_near, with_kwargs=True)


def _keep_near(attention: Any, args: tuple, kwargs: dict[str, Any]) -> tuple[tuple, dict[str, Any]]:
    positions = kwargs["rel_embeddings"]
    zero = len(positions) // 2
    reach = min(zero, args[0].shape[1])
    attention.pos_ebd_size = reach  # the row of distance 0
    return args, kwargs | {"rel_embeddings": positions[zero - reach : zero + reach]}
