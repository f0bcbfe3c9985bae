"""A task's examples with all that a model needs beside them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from whychain.chunks.batching import batched
from whychain.models.interface import Batch, FrozenVectors, PairModel
from whychain.neural.embedder import Embedder
from whychain.progress import track
from whychain.records import Evidence, Example, Labels, Link
from whychain.training.tasks import Item

TEXTS_PER_CHUNK = 2048


@dataclass(frozen=True)
class TaskData:
    examples: Sequence[Example]
    evidence: Mapping[str, Sequence[Evidence]]
    vectors: FrozenVectors
    labels: Labels

    def select(self, documents: Collection[str]) -> list[Example]:
        wanted = set(documents)
        return [example for example in self.examples if example.document in wanted]

    def batch(self, items: Sequence[Item]) -> Batch:
        examples = [example for item in items for example in item]
        return Batch(examples, [pair for example in examples for pair in self.evidence[example.id]], self.vectors)

    def labels_of(self, items: Sequence[Item]) -> list[Link]:
        return [label for item in items for example in item for label in self.labels[example.id]]


def freeze_vectors(model: PairModel, evidence: Mapping[str, Sequence[Evidence]], encoder: str) -> FrozenVectors:
    """Embed, with the pretrained `encoder`, each text of the evidence that the model will look up."""
    texts = sorted({text for pairs in evidence.values() for pair in pairs for text in model.frozen_texts(pair)})
    table = np.empty((0, model.encoder.width), np.float32)
    if texts:
        embedder, chunks = Embedder(encoder), list(batched(texts, TEXTS_PER_CHUNK))
        table = np.concatenate([embedder.embed(chunk) for chunk in track(chunks, "Embedding evidence", unit="chunk")])
    return FrozenVectors({text: row for row, text in enumerate(texts)}, torch.from_numpy(table))
