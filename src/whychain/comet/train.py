"""Fine-tune a language model on triples, with the loss on the tail."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from whychain.chunks.batching import batched
from whychain.chunks.resume import fingerprint, scratch_folder
from whychain.comet.language_models import KIND, load_language_model, write_comet
from whychain.comet.prompts import TEMPLATE, completion, prompt
from whychain.comet.settings import CometSettings
from whychain.errors import WhychainError
from whychain.neural.checkpoints import resumable_steps
from whychain.neural.hardware import best_device, has_bf16
from whychain.neural.hub import weights_digest, window_of
from whychain.neural.optimiser import adamw, make_repeatable, take_step
from whychain.neural.packing import enable_packing, token_vectors
from whychain.progress import warn
from whychain.records import Triple
from whychain.storage import write_artifact


class Tokens(NamedTuple):
    prompt: list[int]
    tail: list[int]  # ends with the end-of-text token


def train_comet(
    triples: Sequence[Triple], held_out: Sequence[Triple], folder: Path, settings: CometSettings, *, max_steps: int
) -> dict[str, float]:
    """Write the model to `folder` and return its metrics. An interrupted run resumes from its last checkpoint."""
    batches = _schedule(len(triples), settings, max_steps)
    metrics: dict[str, float] = {"triples": len(triples), "steps": len(batches)}
    if not batches:
        warn("COMET has no concept triples or no steps to train with, so no fact will be generated.")
        with write_artifact(folder, KIND, {"trained": False}):
            return metrics

    model, tokenizer = load_language_model(settings.base)
    if model.config.is_encoder_decoder:
        raise WhychainError(
            f'comet.base is "{settings.base}", a sequence-to-sequence model; expected one like GPT-2. '
            "If it is a trained COMET, give it as comet_checkpoint.name."
        )
    code = Path(__file__).parent
    key = fingerprint(triples, settings, max_steps, weights_digest(model), code, code.parent / "neural")
    enable_packing(model)
    model.to(best_device()).get_input_embeddings().requires_grad_(False)
    window = window_of(model, tokenizer)
    training = [tokenize(tokenizer, [triples[index] for index in batch], window) for batch in batches]
    validation = tokenize(tokenizer, held_out, window)

    if validation:
        metrics["perplexity_before"] = perplexity(model, validation)
    with scratch_folder(key) as scratch:
        _fit(model, training, settings, scratch)
        if validation:
            metrics["perplexity_after"] = perplexity(model, validation)
        write_comet(folder, model, tokenizer, TEMPLATE)
    return metrics


def _schedule(count: int, settings: CometSettings, max_steps: int) -> list[list[int]]:
    """The indices of the triples in each step."""
    random = np.random.default_rng(settings.seed)
    wanted = max_steps * settings.batch_size
    order: list[int] = []
    for _ in range(settings.max_epochs):
        order += random.permutation(count)[: wanted - len(order)].tolist()
    return list(batched(order, settings.batch_size))


def tokenize(tokenizer: PreTrainedTokenizerBase, triples: Sequence[Triple], window: int) -> list[Tokens]:
    rows = []
    for triple in triples:
        texts = [prompt(triple.head, triple.relation), completion(triple.tail)]
        start, tail = tokenizer(texts, add_special_tokens=False, split_special_tokens=True)["input_ids"]
        if len(start) + len(tail) > window:
            raise WhychainError(
                f'{triple.source}: the triple about "{triple.head[:40]}" has {len(start) + len(tail)} tokens; '
                f"COMET takes at most {window}. Shorten it."
            )
        rows.append(Tokens(start, [*tail, tokenizer.eos_token_id]))
    return rows


def tail_losses(model: PreTrainedModel, batch: Sequence[Tokens]) -> Tensor:
    """The negative log-likelihood of each tail token: (tail tokens,). Logits are computed for those alone."""
    hidden = token_vectors(model.base_model, [row.prompt + row.tail[:-1] for row in batch])
    before_tail = [flag for row in batch for flag in [False] * (len(row.prompt) - 1) + [True] * len(row.tail)]
    logits = model.get_output_embeddings()(hidden[torch.tensor(before_tail, device=hidden.device)])
    targets = torch.tensor([token for row in batch for token in row.tail], device=hidden.device)
    return cross_entropy(logits.float(), targets, reduction="none")


@torch.no_grad()
def perplexity(model: PreTrainedModel, rows: Sequence[Tokens]) -> float:
    """Per tail token, the end of the tail included."""
    model.eval()
    return round(math.exp(torch.cat([tail_losses(model, batch) for batch in batched(rows, 128)]).mean()), 2)


def _fit(model: PreTrainedModel, batches: list[list[Tokens]], settings: CometSettings, scratch: Path) -> None:
    optimiser = adamw((model.parameters(), settings.learning_rate))
    model.train()
    for step in resumable_steps("Training COMET", len(batches), model, optimiser, scratch, []):
        make_repeatable(settings.seed * len(batches) + step)
        with torch.autocast(model.device.type, torch.bfloat16, enabled=has_bf16()):
            loss = tail_losses(model, batches[step]).mean()
        loss.backward()
        take_step(optimiser, step, len(batches))
