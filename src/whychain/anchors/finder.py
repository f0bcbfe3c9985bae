"""Find the anchors of new events."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from whychain.anchors.index import nearest, read_index
from whychain.chunks.batching import batched
from whychain.errors import WhychainError
from whychain.graphs.events import EventGraph
from whychain.progress import track
from whychain.storage import open_artifact

EVENTS_PER_CHUNK = 4096
KIND = "anchor index"
FILE = "events.faiss"


class Embeds(Protocol):
    name: str

    @property
    def weights(self) -> str:
        """Their digest."""

    def embed(self, texts: Sequence[str]) -> np.ndarray: ...


class AnchorFinder:
    """Queries are embedded in float32, so that one does not depend on the others in its batch."""

    def __init__(self, folder: Path, graph: EventGraph, embedder: Embeds) -> None:
        details = open_artifact(folder, KIND)
        self.embedder = embedder
        if details["weights"] != self.embedder.weights:
            raise WhychainError(
                f'{folder} was built with another embedder ("{details["embedder"]}") than the one now at '
                f'"{embedder.name}". Rebuild it with `dvc repro --force --single-item index`.'
            )
        if details["events"] != len(graph):
            raise WhychainError(
                f"{folder} holds {details['events']} events; the graph has {len(graph)}. Run `dvc repro index`."
            )
        self.index = read_index(folder / FILE)
        self._hidden = graph.effects.degrees() + graph.causes.degrees() == 0

    def __call__(self, texts: Sequence[str], k: int) -> list[list[tuple[int, float]]]:
        """For each text, up to k nodes and their cosines, best first."""
        chunks = list(batched(texts, EVENTS_PER_CHUNK))
        return [
            anchors
            for chunk in track(chunks, "Finding anchors", unit="chunk")
            for anchors in self._nearest(self.embedder.embed(chunk), k, k)
        ]

    def _nearest(self, vectors: np.ndarray, k: int, searched: int) -> list[list[tuple[int, float]]]:
        """A hidden event's place goes to the next nearest. If it stayed empty, that would give the event away."""
        found = nearest(self.index, vectors, searched)
        kept = [[anchor for anchor in anchors if not self._hidden[anchor[0]]][:k] for anchors in found]
        short = [row for row in range(len(kept)) if len(kept[row]) < k and len(found[row]) == searched]
        for row, anchors in zip(short, self._nearest(vectors[short], k, 4 * searched) if short else (), strict=True):
            kept[row] = anchors
        return kept
