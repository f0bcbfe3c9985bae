"""Evidence for the pairs of a task's examples. Training and serving both come through here."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import cast

from whychain.evidence.causal_paths import Anchors, CausalPaths, Nodes
from whychain.evidence.chains import find_chains
from whychain.evidence.descriptions import descriptive_graph
from whychain.evidence.event_texts import event_text
from whychain.evidence.relational_paths import RelationalPaths
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.graphs.mentions import mention_concept
from whychain.progress import track
from whychain.records import SIMILAR, Chain, Description, Evidence, Example, Fact, Rule, TaskName

FindAnchors = Callable[[Sequence[str], int], list[list[tuple[int, float]]]]

ANCHOR = "anchor"  # the source of a rule that joins an event to its anchor


class Retriever:
    """`find_anchors(texts, k)` gives each text's nearest events as (node, cosine), best first, at most k.

    `generated` holds COMET's facts by the values of `mention_concepts`.
    """

    def __init__(
        self,
        events: EventGraph,
        concepts: ConceptGraph,
        find_anchors: FindAnchors,
        generated: Mapping[str, Sequence[Fact]],
        settings: RetrievalSettings,
    ) -> None:
        self._events = events
        self._concepts = concepts
        self._find_anchors = find_anchors
        self._generated = generated
        self._settings = settings
        self._causal_paths = CausalPaths(events.effects, events.causes)
        self._relational_paths = RelationalPaths(concepts.links)

    def retrieve(self, examples: Sequence[Example], task: TaskName) -> dict[str, list[Evidence]]:
        """By example id, the evidence for each pair. It does not depend on the other examples."""
        texts = {
            (example.id, event): event_text(example, event, task)
            for example in examples
            for event in set().union(*example.pairs)
        }
        anchors = self._anchors(sorted(set(texts.values())))
        chains = cache(lambda cause, effect: self._chains(anchors[cause], anchors[effect]))
        locate, describe, relate = cache(self._concepts.locate), cache(self._describe), cache(self._relate)

        def gather(example: Example, first: int, second: int) -> Evidence:
            one, other = texts[example.id, first], texts[example.id, second]
            mentions = example.mention(first), example.mention(second)
            return Evidence(
                chains(one, other),
                chains(other, one) if task == "eci" else (),
                describe(mentions[0]),
                describe(mentions[1]),
                *relate(locate(mentions[0]), locate(mentions[1])),
            )

        return {
            example.id: [gather(example, *pair) for pair in example.pairs]
            for example in track(examples, "Retrieving evidence", len(examples), "example")
        }

    def _anchors(self, texts: list[str]) -> dict[str, Anchors]:
        """Cosines are rounded, because their last digits depend on how the texts were batched."""
        found = self._find_anchors(texts, self._settings.anchors) if texts and len(self._events) else [[]] * len(texts)
        rounded = [[(int(node), round(float(cosine), 3)) for node, cosine in nearest] for nearest in found]
        return {
            text: {node: cosine for node, cosine in nearest if cosine >= self._settings.min_similarity}
            for text, nearest in zip(texts, rounded, strict=True)
        }

    def _chains(self, starts: Anchors, ends: Anchors) -> tuple[Chain, ...]:
        limits = self._settings
        paths = find_chains(
            self._causal_paths,
            starts,
            ends,
            depth=limits.depth,
            max_events=limits.max_events,
            max_chains=limits.max_chains,
        )
        return tuple(self._chain(path, starts[path[0]], ends[path[-1]]) for path in paths)

    def _chain(self, path: Nodes, entering: float, leaving: float) -> Chain:
        edges = (cast(Rule, self._events.rule(*step)) for step in pairwise(path))
        rules = (Rule(SIMILAR, ANCHOR, entering), *edges, Rule(SIMILAR, ANCHOR, leaving))
        return Chain(tuple(map(self._events.text, path)), rules)

    def _describe(self, mention: str) -> Description:
        node, concept = self._concepts.locate(mention), mention_concept(mention, self._concepts)
        retrieved = () if node is None else descriptive_graph(self._concepts, node, self._settings.neighbours)
        return Description(concept, node is not None, retrieved, tuple(self._generated.get(concept, ())))

    def _relate(self, first: int | None, second: int | None) -> tuple[tuple[str, ...], tuple[Fact, ...]]:
        if first is None or second is None:
            return (), ()
        limits = self._settings
        path = self._relational_paths.shortest(first, second, max_length=limits.max_path_length, seed=limits.seed)
        facts = (cast(Fact, self._concepts.fact_between(*step)) for step in pairwise(path))
        return tuple(self._concepts.names[node] for node in path), tuple(facts)
