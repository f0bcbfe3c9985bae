"""Embedding the graph's events, and searching them."""

import faiss
import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.speed.timing import Rates, agreed, race
from benchmarks.speed.workload import Workload
from whychain.anchors.finder import EVENTS_PER_CHUNK
from whychain.anchors.index import nearest, unit
from whychain.anchors.indexing import event_vectors
from whychain.chunks.batching import batched
from whychain.chunks.engines import LocalEngine
from whychain.neural.embedder import Embedder

K = 10


def overlap(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.mean([len(set(a) & set(b)) for a, b in zip(one.tolist(), other.tolist(), strict=True)])) / K


def _embedder(workload: Workload) -> Embedder:
    return Embedder(workload.embedder, int8=workload.params["anchors"]["precision"] == "int8")


def _queries(workload: Workload) -> np.ndarray:
    """A third of the events of COPA and EventStoryLine."""
    return unit(workload.finder.embedder.embed((workload.event_texts("choice") + workload.event_texts("eci"))[::3]))


def _exact(vectors: np.ndarray) -> faiss.Index:
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(unit(vectors))
    return index


def embed(workload: Workload) -> Rates:
    nodes = np.random.default_rng(0).choice(len(workload.events), 2 * EVENTS_PER_CHUNK, replace=False)
    texts = [workload.events.text(node) for node in nodes.tolist()]
    embedder = _embedder(workload)
    library = SentenceTransformer(embedder.name)
    ours, baseline = race(
        lambda: embedder.decode([vector for chunk in batched(texts, EVENTS_PER_CHUNK) for vector in embedder(chunk)]),
        lambda: library.encode(texts),
    )
    queries = _queries(workload)
    same = overlap(*(_exact(timed.result).search(queries, K)[1] for timed in (ours, baseline)))
    finding = agreed(same >= 0.9, f"top {K} anchors among {len(texts):,} events {same:.1%} the same")
    return Rates(len(texts) / ours.seconds, len(texts) / baseline.seconds, "events/s", finding)


def search(workload: Workload) -> Rates:
    embedder = _embedder(workload)
    exact = _exact(embedder.decode(list(event_vectors(workload.events, embedder, LocalEngine()))))
    queries, index = _queries(workload), workload.finder.index
    ours, baseline = race(lambda: nearest(index, queries, K), lambda: exact.search(queries, K)[1])
    recall = overlap(np.array(ours.result)[:, :, 0], baseline.result)
    finding = agreed(recall >= 0.95, f"recall@{K} {recall:.3f} among {exact.ntotal:,} events")
    return Rates(len(queries) / ours.seconds, len(queries) / baseline.seconds, "searches/s", finding)
