"""Embed and index the graph's events, and find the anchors of new ones."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from whychain.anchors.embedders import load_embedder
from whychain.anchors.index import build_index, nearest, read_index, write_index
from whychain.anchors.settings import AnchorSettings
from whychain.chunks.batching import batched
from whychain.chunks.engines import Engine
from whychain.chunks.memo import memoized
from whychain.errors import WhychainError
from whychain.graphs.events import EventGraph
from whychain.neural.embedder import Embedder
from whychain.progress import track
from whychain.storage import open_artifact, write_artifact

EVENTS_PER_CHUNK = 4096
KIND = "anchor index"
FILE = "events.faiss"


def event_vectors(graph: EventGraph, embedder: Embedder, engine: Engine) -> Iterator[bytes]:
    """In node order. Only events that the cache has not seen with this embedder are embedded."""
    chunks = memoized(embedder, f"vectors-{embedder.fingerprint}", graph.texts(EVENTS_PER_CHUNK), engine)
    return track((vector for chunk in chunks for vector in chunk), "Embedding", len(graph), "event")


def index_events(graph: EventGraph, folder: Path, name: str, settings: AnchorSettings, engine: Engine) -> None:
    embedder = load_embedder(name, int8=settings.precision == "int8")
    details = {"embedder": embedder.name, "weights": embedder.weights, "events": len(graph)}
    with write_artifact(folder, KIND, details) as draft, tempfile.TemporaryFile(dir=draft) as spool:
        spool.writelines(event_vectors(graph, embedder, engine))
        spool.flush()
        shape = (len(graph), embedder.width)
        vectors = np.memmap(spool, np.float16, "r", shape=shape) if len(graph) else np.empty(shape)
        write_index(build_index(vectors), draft / FILE)


class AnchorFinder:
    """Queries are embedded in float32, so that one does not depend on the others in its batch."""

    def __init__(self, folder: Path, graph: EventGraph, embedder: str) -> None:
        details = open_artifact(folder, KIND)
        self.embedder = load_embedder(embedder)
        if details["weights"] != self.embedder.weights:
            raise WhychainError(
                f'{folder} was built with another embedder ("{details["embedder"]}") than the one now at '
                f'"{embedder}". Rebuild it with `dvc repro --force --single-item index`.'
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
