"""The graphs in which evidence is looked up."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from whychain.anchors.finder import KIND as INDEX
from whychain.anchors.finder import AnchorFinder, Embeds
from whychain.evidence.retriever import Retriever
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.ready.chooser import Clauses
from whychain.records import Evidence, Example, Fact, TaskName
from whychain.storage import open_artifact

PARTS = ("events", "index", "concepts")
# Stricter than the pipeline's defaults, since this evidence is for people to read. In the public graphs, most chains of
# two edges join senses that have nothing to do with each other.
SETTINGS = RetrievalSettings(
    anchors=50, min_similarity=0.5, depth=1, max_events=6, max_chains=2, neighbours=0, max_path_length=1, seed=0
)


class Knowledge:
    """`folder` holds the three `PARTS`, as a project's data/ does. Without one, there is never any evidence."""

    def __init__(self, name: str, folder: Path | None, encoder: Embeds, hidden: str = "") -> None:
        self.name, self.folder = name, folder
        self._retrievers: dict[RetrievalSettings, Retriever] = {}
        if folder:
            events = EventGraph.open(folder / "events")
            self._events = events.without(hidden) if hidden else events
            self._concepts = ConceptGraph.open(folder / "concepts")
            self._finder = AnchorFinder(folder / "index", self._events, _embedder(folder / "index", encoder))

    def retrieve(
        self,
        examples: Sequence[Example],
        task: TaskName,
        settings: RetrievalSettings = SETTINGS,
        generated: Mapping[str, Sequence[Fact]] | None = None,
    ) -> dict[str, list[Evidence]]:
        if not self.folder:
            return {example.id: [Evidence()] * len(example.pairs) for example in examples}
        if settings not in self._retrievers:
            self._retrievers[settings] = Retriever(
                self._events, self._concepts, self._finder, generated or {}, settings
            )
        return self._retrievers[settings].retrieve(examples, task)

    def support(self, pairs: Sequence[Clauses]) -> list[Evidence]:
        """For each cause and effect, the chains from the one to the other, and any fact that joins their concepts."""
        examples = [Example.of_clauses(str(number), "", *pair) for number, pair in enumerate(pairs)]
        return [found for (found,) in self.retrieve(examples, "choice").values()]


def _embedder(index: Path, encoder: Embeds) -> Embeds:
    details = open_artifact(index, INDEX)
    if details["weights"] == encoder.weights:
        return encoder
    from whychain.anchors.embedders import load_embedder  # slow to import

    return load_embedder(details["embedder"])
