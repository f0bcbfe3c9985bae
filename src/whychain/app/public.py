"""The public graphs, built once into the user's cache by the pipeline's own steps, without COMET."""

import sys
from itertools import chain
from pathlib import Path

from filelock import FileLock
from ruamel.yaml import YAML

from whychain.app.scaffold import project_files
from whychain.storage import cache_folder

NOTICE = (
    "Building the public knowledge in {folder}. This is done once. It downloads 30 MB and takes 4 to 20 minutes on 2 "
    "cores. If it is interrupted, the same command goes on from there."
)


def public_knowledge() -> Path:
    folder = cache_folder("knowledge") / "public"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index").exists():
            print(NOTICE.format(folder=folder), file=sys.stderr, flush=True)
            _build(project_files() / "data/inputs/public/knowledge", folder)
    return folder


def _build(inputs: Path, folder: Path) -> None:
    # These are slow to import, and only a first use needs them.
    from whychain.anchors.indexing import index_events
    from whychain.anchors.settings import AnchorSettings
    from whychain.chunks.engines import LocalEngine
    from whychain.corpora.downloads import fetched
    from whychain.corpora.knowledge import causal_pairs, passages, triples
    from whychain.extraction.corpus import extract_corpus
    from whychain.graphs.concepts import ConceptGraph, build_concept_graph
    from whychain.graphs.event_builder import build_event_graph
    from whychain.graphs.events import EventGraph

    params, engine = YAML(typ="safe").load(project_files() / "params.yaml"), LocalEngine()
    own, concepts, events = params["knowledge_sets"]["public"], folder / "concepts", folder / "events"
    if not events.exists():
        with fetched(inputs) as sources:
            build_concept_graph(triples(sources), concepts)
            extracted = list(extract_corpus(passages(sources), engine))
            pairs = chain(extracted, causal_pairs(sources), ConceptGraph.open(concepts).causal_pairs())
            build_event_graph(pairs, events, max_pairs=own["max_pairs"], seed=params["data_seed"])
    index_events(
        EventGraph.open(events), folder / "index", own["embedder"], AnchorSettings(**params["anchors"]), engine
    )
