"""The concept under which each mention is described, and for which COMET generates."""

from collections.abc import Iterable

from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.terms import concept_key
from whychain.records import Example


def mention_concept(mention: str, concepts: ConceptGraph) -> str:
    """The grounded concept, or else the normalised mention, which is empty if it has only stop words."""
    return concepts.ground(mention) or concept_key(mention)


def mention_concepts(examples: Iterable[Example], concepts: ConceptGraph) -> list[str]:
    """The distinct non-empty concepts of the events that are in a pair, sorted."""
    mentions = {example.mention(event) for example in examples for pair in example.pairs for event in pair}
    return sorted({mention_concept(mention, concepts) for mention in mentions} - {""})
