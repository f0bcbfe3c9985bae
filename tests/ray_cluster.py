"""Run as a script: extraction, embedding and generation on two Ray nodes, one of which is killed halfway.

It writes what Ray gave, beside what the local engine gave, to found.json.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

import tiny
from whychain.chunks.batching import batched
from whychain.chunks.engines import LocalEngine, RayEngine, RaySettings
from whychain.chunks.memo import memoized
from whychain.chunks.private_ray import private_ray
from whychain.comet.generate import generate_facts
from whychain.comet.settings import GenerationSettings
from whychain.extraction import corpus
from whychain.neural.embedder import Embedder
from whychain.records import Passage


def outputs(engine, cache, encoder, comet):
    os.environ["WHYCHAIN_CACHE"] = cache
    corpus.PASSAGES_PER_CHUNK = 50
    lines = [line for path in sorted(tiny.STARTER.glob("knowledge/*.txt")) for line in path.read_text().splitlines()]
    pairs = list(corpus.extract_corpus([Passage(line, "starter") for line in lines], engine))
    events, embedder = sorted({pair.cause for pair in pairs}), Embedder(encoder, int8=True)
    vectors = [embedder.decode(chunk).tolist() for chunk in memoized(embedder, "vectors", batched(events, 100), engine)]
    facts = generate_facts(Path(comet), events[:200], GenerationSettings(relations=("Causes",), max_tokens=10), engine)
    return {"pairs": pairs, "vectors": [vector for chunk in vectors for vector in chunk], "facts": facts}


def with_a_kill(engine, cluster, doomed, folder):
    """Each result names its node. The doomed node goes while it holds a chunk that it will never finish."""
    doomed_id, stuck = doomed.node_id, folder / "stuck"

    def worker(items):
        node = ray.get_runtime_context().get_node_id()
        if node == doomed_id:
            if (folder / "served").exists():
                stuck.write_text(items[0])
                time.sleep(600)
            (folder / "served").touch()
        elif not (folder / "killed").exists():
            time.sleep(0.5)
        return [json.dumps([item, node == doomed_id]).encode() for item in items]

    def kill():
        while not stuck.exists():
            time.sleep(0.05)
        cluster.remove_node(doomed, allow_graceful=False)
        (folder / "killed").touch()

    threading.Thread(target=kill, daemon=True).start()
    results = memoized(worker, "killed", [[str(number)] for number in range(30)], engine)
    return {"results": [json.loads(chunk[0]) for chunk in results], "lost": stuck.read_text()}


def main(folder, encoder, comet):
    with private_ray():
        node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 150_000_000}
        cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        doomed = cluster.add_node(**node)
    try:
        engine = RayEngine(RaySettings(address=cluster.address, cpus_per_worker=1, gpus_per_worker=0))
        found = {"nodes": len(ray.nodes())}
        found["ray"] = outputs(engine, f"{folder}/ray", encoder, comet)
        found["local"] = outputs(LocalEngine(), f"{folder}/local", encoder, comet)
        found["kill"] = with_a_kill(engine, cluster, doomed, Path(folder))
    finally:
        ray.shutdown()
        cluster.shutdown()
    Path(folder, "found.json").write_text(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
