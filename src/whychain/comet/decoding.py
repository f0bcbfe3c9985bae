"""Greedy decoding of prompts of one length. Each way gives the tokens of the tails that ended, by row."""

from collections.abc import Callable

import torch
from torch import Tensor
from transformers import DynamicCache, GenerationConfig, PreTrainedModel

Decoder = Callable[[PreTrainedModel, Tensor, int, int], dict[int, list[int]]]


def decoder_for(model: PreTrainedModel) -> Decoder:
    return _shrinking_batch if model.config.model_type == "gpt2" else _fixed_batch


@torch.inference_mode()
def _shrinking_batch(model: PreTrainedModel, inputs: Tensor, end: int, max_tokens: int) -> dict[int, list[int]]:
    """A tail leaves the batch, and the cache, when it ends."""
    cache = DynamicCache(config=model.config)
    growing: dict[int, list[int]] = {row: [] for row in range(len(inputs))}
    ended = {}
    for _ in range(max_tokens):
        tokens = model(inputs, cache=cache, use_cache=True, logits_to_keep=1).logits[:, -1].argmax(-1)
        for row, token in zip(list(growing), tokens.tolist(), strict=True):
            if token == end:
                ended[row] = growing.pop(row)
            else:
                growing[row].append(token)
        if not growing:
            break
        going = (tokens != end).nonzero().flatten()
        cache.batch_select_indices(going)
        inputs = tokens[going, None]
    return ended


def _fixed_batch(model: PreTrainedModel, inputs: Tensor, end: int, max_tokens: int) -> dict[int, list[int]]:
    """Transformers' own loop, for any architecture. The checkpoint's beams, sampling and forced end are left out."""
    own = model.generation_config
    model.generation_config = GenerationConfig(
        max_new_tokens=max_tokens,
        eos_token_id=end,
        pad_token_id=end,
        decoder_start_token_id=own.decoder_start_token_id,
        forced_bos_token_id=own.forced_bos_token_id,
        use_cache=getattr(model.config, "use_cache", False),
    )
    outputs = model.generate(inputs, attention_mask=torch.ones_like(inputs))
    tails = outputs[:, 1 if model.config.is_encoder_decoder else inputs.shape[1] :].tolist()
    return {row: tokens[: tokens.index(end)] for row, tokens in enumerate(tails) if end in tokens}
