"""Generate facts about concepts with a trained COMET."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, DynamicCache

from whychain.chunks.batching import batched
from whychain.chunks.engines import Engine
from whychain.chunks.memo import memoized
from whychain.chunks.resume import fingerprint
from whychain.comet.prompts import prompt
from whychain.comet.settings import GenerationSettings
from whychain.neural.hardware import best_device
from whychain.neural.hub import load_pretrained, window_of
from whychain.progress import track, warn
from whychain.records import GENERATED, Fact
from whychain.storage import DESCRIPTION, open_artifact

CONCEPTS_PER_CHUNK = 128
PROMPTS_PER_BATCH = 512


class Generator:
    """Greedy decoding. Prompts of one length share a batch, and a tail leaves the batch when it ends."""

    def __init__(self, folder: Path, settings: GenerationSettings) -> None:
        self.model, self.tokenizer = load_pretrained(str(folder), AutoModelForCausalLM)
        self.settings = settings

    def __call__(self, concepts: Sequence[str]) -> list[bytes]:
        """Each concept's tails, one per relation, as JSON."""
        tails = self.tails([prompt(concept, relation) for concept in concepts for relation in self.settings.relations])
        return [json.dumps(group).encode() for group in batched(tails, len(self.settings.relations))]

    def tails(self, prompts: Sequence[str]) -> list[str | None]:
        """None for a tail that does not end within `max_tokens`, or whose prompt leaves it no room."""
        self.model.to(best_device())
        room = window_of(self.model, self.tokenizer) - self.settings.max_tokens
        encoded = self.tokenizer(list(prompts), add_special_tokens=False, split_special_tokens=True)["input_ids"]
        same_length = defaultdict(list)
        for index, ids in enumerate(encoded):
            if len(ids) <= room:
                same_length[len(ids)].append(index)
        tails: list[str | None] = [None] * len(prompts)
        for indices in same_length.values():
            for batch in batched(indices, PROMPTS_PER_BATCH):
                for row, tokens in self._decode([encoded[index] for index in batch]).items():
                    tails[batch[row]] = self.tokenizer.decode(tokens).strip()
        return tails

    @torch.inference_mode()
    def _decode(self, prompts: list[list[int]]) -> dict[int, list[int]]:
        """The tokens of the tails that ended, by row."""
        inputs = torch.tensor(prompts, device=self.model.device)
        cache = DynamicCache(config=self.model.config)
        growing: dict[int, list[int]] = {row: [] for row in range(len(prompts))}
        ended = {}
        for _ in range(self.settings.max_tokens):
            tokens = self.model(inputs, cache=cache, use_cache=True, logits_to_keep=1).logits[:, -1].argmax(-1)
            for row, token in zip(list(growing), tokens.tolist(), strict=True):
                if token == self.tokenizer.eos_token_id:
                    ended[row] = growing.pop(row)
                else:
                    growing[row].append(token)
            if not growing:
                break
            going = (tokens != self.tokenizer.eos_token_id).nonzero().flatten()
            cache.batch_select_indices(going)
            inputs = tokens[going, None]
        return ended


def generate_facts(comet: Path, concepts: Sequence[str], settings: GenerationSettings, engine: Engine) -> list[Fact]:
    """At most one fact per concept and relation. A tail that is empty or repeats its head is no fact."""
    if not (open_artifact(comet, "comet")["trained"] and concepts and settings.relations):
        return []
    name = "tails-" + fingerprint(comet / DESCRIPTION, settings, Path(__file__).parent)
    chunks = memoized(Generator(comet, settings), name, batched(concepts, CONCEPTS_PER_CHUNK), engine)
    results = (json.loads(result) for chunk in chunks for result in chunk)
    facts, unfinished = [], 0
    for concept, tails in track(zip(concepts, results, strict=True), "Generating", len(concepts), "concept"):
        unfinished += tails.count(None)
        for relation, tail in zip(settings.relations, tails, strict=True):
            if tail and tail != concept:
                facts.append(Fact(concept, relation, tail, GENERATED))
    if unfinished:
        warn(f"{unfinished} tails did not end within generation.max_tokens ({settings.max_tokens}) and were dropped.")
    return facts
