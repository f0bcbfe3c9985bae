"""Retrieve the evidence for every pair of a task."""

import project
from whychain.anchors.embedders import load_embedder
from whychain.anchors.finder import AnchorFinder
from whychain.comet.store import read_facts
from whychain.evidence.coverage import coverage, pairs_in_graph
from whychain.evidence.retriever import Retriever
from whychain.evidence.settings import RetrievalSettings
from whychain.evidence.store import write_evidence
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.prepared import read_examples
from whychain.progress import warn
from whychain.records import TaskName
from whychain.storage import write_json


def main(params: project.Params, task: TaskName) -> None:
    examples = read_examples(project.DATASETS / task)
    events = EventGraph.open(project.EVENTS).without(params[task])  # a data set's own pairs are no evidence for it
    retriever = Retriever(
        events,
        ConceptGraph.open(project.CONCEPTS),
        AnchorFinder(project.INDEX, events, load_embedder(project.knowledge_set(params)["embedder"])),
        read_facts(project.GENERATED / task),
        RetrievalSettings(**params["retrieval"]),
    )
    evidence = retriever.retrieve(examples, task)
    given_away = pairs_in_graph(examples, events)
    if given_away:
        warn(
            f"{len(given_away)} {task} pairs are themselves edges of the causal event graph, the first in "
            f"{given_away[0][0]}. That may be common knowledge, but if the graph was built from this data, "
            "the scores are inflated."
        )
    write_evidence(project.EVIDENCE / task, evidence)
    shares = {name: round(share, 4) for name, share in coverage(evidence).items()}
    write_json(project.METRICS / task / "coverage.json", shares | {"pairs_in_graph": len(given_away)})


if __name__ == "__main__":
    project.run(main)
