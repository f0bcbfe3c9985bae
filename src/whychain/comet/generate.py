"""Generate facts about concepts with a trained COMET."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch

from whychain.chunks.batching import batched
from whychain.chunks.engines import Engine
from whychain.chunks.memo import memoized
from whychain.chunks.resume import fingerprint
from whychain.comet.decoding import decoder_for
from whychain.comet.language_models import KIND, load_language_model
from whychain.comet.prompts import TEMPLATE, prompt
from whychain.comet.settings import GenerationSettings
from whychain.neural.hardware import best_device
from whychain.neural.hub import window_of
from whychain.progress import track, warn
from whychain.records import GENERATED, Fact
from whychain.storage import DESCRIPTION, open_artifact

CONCEPTS_PER_CHUNK = 128
PROMPTS_PER_BATCH = 512


class Generator:
    """Greedy decoding. Prompts of one length share a batch."""

    def __init__(self, folder: Path, settings: GenerationSettings, template: str = TEMPLATE) -> None:
        self.model, self.tokenizer = load_language_model(str(folder))
        self.settings, self.template = settings, template

    def __call__(self, concepts: Sequence[str]) -> list[bytes]:
        """Each concept's tails, one per relation, as JSON."""
        relations = self.settings.relations
        tails = self.tails([prompt(concept, relation, self.template) for concept in concepts for relation in relations])
        return [json.dumps(group).encode() for group in batched(tails, len(relations))]

    def tails(self, prompts: Sequence[str]) -> list[str | None]:
        """None for a tail that does not end within `max_tokens`, or whose prompt leaves it no room."""
        model, decode, limit = self.model.to(best_device()), decoder_for(self.model), self.settings.max_tokens
        room = window_of(model, self.tokenizer) - limit
        encoded = self.tokenizer(
            list(prompts),
            add_special_tokens=model.config.is_encoder_decoder,
            split_special_tokens=self.template == TEMPLATE,  # another template may hold some, such as [GEN]
        )["input_ids"]
        same_length = defaultdict(list)
        for index, ids in enumerate(encoded):
            if len(ids) <= room:
                same_length[len(ids)].append(index)
        tails: list[str | None] = [None] * len(prompts)
        for indices in same_length.values():
            for batch in batched(indices, PROMPTS_PER_BATCH):
                inputs = torch.tensor([encoded[index] for index in batch], device=model.device)
                for row, tokens in decode(model, inputs, self.tokenizer.eos_token_id, limit).items():
                    tails[batch[row]] = self.tokenizer.decode(tokens, skip_special_tokens=True).strip()
        return tails


def generate_facts(comet: Path, concepts: Sequence[str], settings: GenerationSettings, engine: Engine) -> list[Fact]:
    """At most one fact per concept and relation. A tail that is empty or repeats its head is no fact."""
    details = open_artifact(comet, KIND)
    if not (details["trained"] and concepts and settings.relations):
        return []
    name = "tails-" + fingerprint(comet / DESCRIPTION, settings, Path(__file__).parent)
    chunks = memoized(
        Generator(comet, settings, details["prompt"]), name, batched(concepts, CONCEPTS_PER_CHUNK), engine
    )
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
