"""Embed and index the graph's events."""

import project
from whychain.anchors.indexing import index_events
from whychain.anchors.settings import AnchorSettings
from whychain.chunks.engines import RaySettings, start_engine
from whychain.graphs.events import EventGraph


def main(params: project.Params) -> None:
    engine = start_engine(params["engine"], RaySettings(**params["ray"]))
    embedder, settings = project.knowledge_set(params)["embedder"], AnchorSettings(**params["anchors"])
    index_events(EventGraph.open(project.EVENTS), project.INDEX, embedder, settings, engine)


if __name__ == "__main__":
    project.run(main)
