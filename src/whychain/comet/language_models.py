"""The kinds of language model that can be a COMET, and the use of one that is already trained."""

from pathlib import Path
from typing import Any

from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from whychain.errors import WhychainError
from whychain.neural.hub import load_pretrained
from whychain.storage import write_artifact

KIND = "comet"
GPT_LINE_BREAK = "\n</w>"  # the first GPT has no end-of-text token, and its tokenizer never gives this one


class _AnyLanguageModel:
    @staticmethod
    def from_pretrained(name: str, **options: Any) -> PreTrainedModel:
        kind = AutoModelForSeq2SeqLM if AutoConfig.from_pretrained(name).is_encoder_decoder else AutoModelForCausalLM
        return kind.from_pretrained(name, **options)


def load_language_model(name: str) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """Causal or sequence-to-sequence, with a token to end a tail."""
    model, tokenizer = load_pretrained(name, _AnyLanguageModel)
    if tokenizer.eos_token is None:
        if GPT_LINE_BREAK not in tokenizer.get_vocab():
            raise WhychainError(f'"{name}" has no end-of-text token to end a tail with; expected a model like GPT-2.')
        tokenizer.eos_token = GPT_LINE_BREAK
    return model, tokenizer


def write_comet(folder: Path, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, template: str) -> None:
    with write_artifact(folder, KIND, {"trained": True, "base": model.name_or_path, "prompt": template}) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)


def adopt_checkpoint(name: str, template: str, folder: Path) -> None:
    write_comet(folder, *load_language_model(name), template)
