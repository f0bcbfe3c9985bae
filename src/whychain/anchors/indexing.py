"""Embed and index the graph's events."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from whychain.anchors.embedders import load_embedder
from whychain.anchors.finder import EVENTS_PER_CHUNK, FILE, KIND
from whychain.anchors.index import build_index, write_index
from whychain.anchors.settings import AnchorSettings
from whychain.chunks.engines import Engine
from whychain.chunks.memo import memoized
from whychain.graphs.events import EventGraph
from whychain.neural.embedder import Embedder
from whychain.progress import track
from whychain.storage import write_artifact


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
