"""Build the concept graph, and set aside the triples for COMET."""

import project
from whychain.comet.triples import write_triples
from whychain.corpora.knowledge import comet_triples, triples
from whychain.corpora.sources import list_sources
from whychain.graphs.concepts import build_concept_graph
from whychain.storage import write_json


def main(params: project.Params) -> None:
    sources = list_sources(*project.folders(params, "knowledge"))
    statistics = build_concept_graph(triples(sources), project.CONCEPTS)
    write_triples(project.TRIPLES, *comet_triples(sources, params["data_seed"]))
    write_json(project.METRICS / "concepts.json", statistics)


if __name__ == "__main__":
    project.run(main)
