"""Pretrained models, by name on the Hugging Face hub or from a folder."""

import hashlib
from typing import Any

import torch
import transformers
from transformers import AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from whychain.errors import WhychainError


def load_pretrained(name: str, kind: Any) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """The model in float32 and its tokenizer. `kind` is an Auto class, such as `AutoModel`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return kind.from_pretrained(name, dtype=torch.float32), AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise WhychainError(
            f'Could not load the model "{name}": {cause}\n'
            "Check the name and the connection to the model hub, or give the path of a folder that holds the model."
        ) from error


def window_of(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> int:
    """The most tokens in one sequence, special ones included. T5's positions are relative, and set no limit."""
    positions = getattr(model.config, "max_position_embeddings", tokenizer.model_max_length)
    return min(tokenizer.model_max_length, positions - first_position(model))


def first_position(model: PreTrainedModel) -> int:
    """RoBERTa's family counts positions from after the padding token."""
    return model.config.pad_token_id + 1 if "roberta" in model.config.model_type else 0


def weights_digest(model: PreTrainedModel) -> str:
    """Tells models apart whatever they are called. The pooler is unused, and random in some checkpoints."""
    digest = hashlib.sha256()
    for name, weight in sorted(model.state_dict().items()):
        if not name.startswith("pooler."):
            digest.update(weight.cpu().contiguous().numpy().data)
    return digest.hexdigest()
