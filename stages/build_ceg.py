"""Build the causal event graph from the extracted pairs, the pair collections and the concept graph's causal edges."""

from itertools import chain

import project
from whychain.corpora.knowledge import causal_pairs
from whychain.corpora.sources import list_sources
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.event_builder import build_event_graph
from whychain.pairs import read_pairs
from whychain.storage import write_json


def main(params: project.Params) -> None:
    pairs = chain(
        read_pairs(project.PAIRS),
        causal_pairs(list_sources(*project.folders(params, "knowledge"))),
        ConceptGraph.open(project.CONCEPTS).causal_pairs(),
    )
    size = project.knowledge_set(params)["max_pairs"]
    statistics = build_event_graph(pairs, project.EVENTS, max_pairs=size, seed=params["data_seed"])
    write_json(project.METRICS / "ceg.json", statistics)


if __name__ == "__main__":
    project.run(main)
