"""Time, memory and disk of each stage at two sizes ten times apart, on generated input, into metrics/scale.csv."""

import argparse
import os
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from itertools import count
from pathlib import Path
from unittest import mock

from benchmarks.scale import generators
from benchmarks.scale.sandbox import Sandbox
from benchmarks.tables import render_docs
from whychain.anchors.indexing import event_vectors
from whychain.chunks.engines import LocalEngine
from whychain.comet.store import write_facts
from whychain.errors import WhychainError
from whychain.graphs.concepts import ConceptGraph, build_concept_graph
from whychain.graphs.events import EventGraph
from whychain.graphs.mentions import mention_concepts
from whychain.neural.embedder import Embedder
from whychain.pairs import write_pairs
from whychain.prepared import read_examples


def extract(box: Sandbox, size: int) -> None:
    generators.raw_text(box.knowledge, size)
    box.measure("extract", size, "sentences")


def concepts(box: Sandbox, size: int) -> None:
    generators.conceptnet_dump(box.knowledge, size)
    box.measure("build_concepts", size, "triples")


def _only_pairs(box: Sandbox, size: int) -> None:
    generators.causalbank(box.knowledge, size)
    box.params["knowledge_sets"]["custom"]["max_pairs"] = size
    write_pairs(box.data / "pairs", [])
    build_concept_graph([], box.data / "concepts")


def graph(box: Sandbox, size: int) -> None:
    _only_pairs(box, size)
    box.measure("build_ceg", size, "pairs")


def sample(box: Sandbox, size: int) -> None:
    _only_pairs(box, size)
    box.params["knowledge_sets"]["custom"]["max_pairs"] = 100_000
    box.measure("build_ceg", size, "pairs, 100,000 sampled")


def embed(box: Sandbox, size: int) -> None:
    _only_pairs(box, size)
    box.run("build_ceg")
    box.measure("index", len(EventGraph.open(box.data / "events")), "events to embed")


class SyntheticEmbedder(Embedder):
    """Fills the cache under the real embedder's name, so that the real stage finds every vector there."""

    seeds = count()

    def __call__(self, texts: list[str]) -> list[bytes]:
        return [vector.tobytes() for vector in generators.vectors(len(texts), self.width, next(self.seeds))]


def search(box: Sandbox, size: int) -> None:
    _only_pairs(box, size)
    box.run("build_ceg")
    events, anchors = EventGraph.open(box.data / "events"), box.params["anchors"]
    with mock.patch.dict(os.environ, WHYCHAIN_CACHE=str(box.cache)):
        embedder = SyntheticEmbedder(
            box.params["knowledge_sets"]["custom"]["embedder"], int8=anchors["precision"] == "int8"
        )
        deque(event_vectors(events, embedder, LocalEngine()), maxlen=0)
    box.measure("index", len(events), "events, cached")
    generators.sentences(box.eci, 1000)
    box.run("prepare", "eci")
    write_facts(box.data / "generated/eci", [])
    box.params["retrieval"]["min_similarity"] = -1  # no real text is near a synthetic vector
    box.measure("retrieve eci", len(events), "events, for 3,000 pairs")


def task(box: Sandbox, size: int) -> None:
    """The stages that grow with a task's data, and COMET, on the starter's knowledge."""
    (box.knowledge / "starter").symlink_to(generators.STARTER / "knowledge")
    steps = size // 20
    box.params["knowledge_sets"]["custom"]["comet_steps"] = steps
    box.params["eci_sets"]["custom"]["epochs"] = 1
    generators.sentences(box.eci, size)
    for stage in ("extract", "build_concepts", "build_ceg", "index"):
        box.run(stage)
    box.measure("train_comet", steps, "steps")
    box.measure("prepare eci", size, "sentences")
    mentions = mention_concepts(read_examples(box.data / "datasets/eci"), ConceptGraph.open(box.data / "concepts"))
    box.measure("generate eci", len(mentions), "concepts")
    box.measure("retrieve eci", size, "sentences")
    box.measure("train eci", size, "sentences, one epoch")
    box.measure("evaluate eci", size, "sentences")


# Each with its smaller size.
GROUPS: dict[str, tuple[Callable[[Sandbox, int], None], int]] = {
    "extract": (extract, 3_000),
    "concepts": (concepts, 100_000),
    "graph": (graph, 1_500_000),
    "sample": (sample, 300_000),
    "embed": (embed, 1_000),
    "search": (search, 150_000),
    "task": (task, 40),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=list(GROUPS), help="measure just these groups")
    try:
        for work, size in map(GROUPS.__getitem__, parser.parse_args().only):
            for factor in (1, 10):
                with tempfile.TemporaryDirectory() as folder:
                    work(Sandbox(Path(folder)), size * factor)
        render_docs()
    except WhychainError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
