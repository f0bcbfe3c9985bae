"""The real data that the benchmarks work on, from a clone in which the pipeline has built it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.clone import clone_of, dvc, exp_run, head_commit
from whychain.anchors.embedders import load_embedder
from whychain.anchors.finder import AnchorFinder
from whychain.chunks.engines import LocalEngine
from whychain.comet.generate import generate_facts
from whychain.comet.settings import GenerationSettings
from whychain.evidence.event_texts import event_text
from whychain.evidence.retriever import Retriever
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.graphs.mentions import mention_concepts
from whychain.prepared import read_examples, read_labels
from whychain.records import Evidence, Example, Labels, TaskName


class Workload:
    def __init__(self, clone: Path) -> None:
        self.data = clone / "data"
        self.params = YAML(typ="safe").load(clone / "params.yaml")
        self.embedder: str = self.params["knowledge_sets"]["public"]["embedder"]
        self.retrieval = RetrievalSettings(**self.params["retrieval"])
        self.generation = GenerationSettings(**self.params["generation"])
        self.events = EventGraph.open(self.data / "events")
        self.concepts = ConceptGraph.open(self.data / "concepts")

    @cached_property
    def finder(self) -> AnchorFinder:
        return AnchorFinder(self.data / "index", self.events, load_embedder(self.embedder))

    def examples(self, task: TaskName) -> list[Example]:
        return read_examples(self.data / "datasets" / task)

    def event_texts(self, task: TaskName) -> list[str]:
        return sorted({event_text(e, event, task) for e in self.examples(task) for pair in e.pairs for event in pair})

    def sentences(self, count: int) -> list[Example]:
        """An even sample of EventStoryLine, from the sentences with the fewest pairs to those with the most."""
        examples = self.examples("eci")
        ranked = sorted(examples, key=lambda example: (len(example.pairs), len(example.text)))
        chosen = {ranked[int((step + 0.5) * len(ranked) / count)].id for step in range(count)}
        return [example for example in examples if example.id in chosen]

    def labels(self, sentences: list[Example]) -> Labels:
        return read_labels(self.data / "datasets/eci", {example.document for example in sentences})

    def evidence(self, sentences: list[Example]) -> dict[str, list[Evidence]]:
        """Facts are generated for the ungrounded mentions alone, since the model reads no others."""
        unknown = [name for name in mention_concepts(sentences, self.concepts) if self.concepts.locate(name) is None]
        facts = generate_facts(self.data / "comet", unknown, self.generation, LocalEngine())
        generated = {name: [fact for fact in facts if fact.head == name] for name in unknown}
        return Retriever(self.events, self.concepts, self.finder, generated, self.retrieval).retrieve(sentences, "eci")


@contextmanager
def public_workload(*, comet: bool) -> Iterator[Workload]:
    """Builds the public graphs, the index and, if asked, COMET, unless DVC's cache has them."""
    stages = ["prepare", "index", *["train_comet"] * comet]
    with clone_of(head_commit()) as clone:
        dvc(clone, *exp_run("knowledge=public", "choice=copa", "eci=esl"), *stages)
        yield Workload(clone)
