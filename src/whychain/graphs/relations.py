"""What ConceptNet's relations mean for causality and for describing an event."""

import re

from whychain.records import CausalPair, Triple

_HEAD_CAUSES_TAIL = {"Causes", "CausesDesire", "HasSubevent", "HasFirstSubevent", "HasLastSubevent"}
_TAIL_CAUSES_HEAD = {"HasPrerequisite", "MotivatedByGoal"}
_VAGUE = {
    "Antonym",
    "ConceptuallyRelatedTo",
    "DerivedFrom",
    "DistinctFrom",
    "EtymologicallyDerivedFrom",
    "EtymologicallyRelatedTo",
    "FormOf",
    "HasContext",
    "RelatedTo",
    "SimilarSize",
    "SimilarTo",
    "Synonym",
    "ThematicKLine",
}
_NEGATED = re.compile("Not[A-Z]")


def is_negated(relation: str) -> bool:
    return _NEGATED.match(relation) is not None


def is_vague(relation: str) -> bool:
    """Whether a relation says only that two words are associated."""
    return relation in _VAGUE


def causal_pair(triple: Triple) -> CausalPair | None:
    if triple.relation in _HEAD_CAUSES_TAIL:
        return CausalPair(triple.head, triple.tail, triple.source)
    if triple.relation in _TAIL_CAUSES_HEAD:
        return CausalPair(triple.tail, triple.head, triple.source)
    return None
