"""How a triple is written for the language model.

A relation is spelt in ordinary words, so the model starts with an idea of it and needs no new tokens.
"""

import re

from whychain.records import relation_words

TEMPLATE = " {head} {words}:"
WORDING = {
    "AtLocation": "is found in",
    "CapableOf": "can",
    "CausesDesire": "makes you want",
    "HasA": "has",
    "HasPrerequisite": "requires",
    "HasProperty": "is",
    "HasSubevent": "involves",
    "MotivatedByGoal": "is done to",
    "ReceivesAction": "can be",
}


def prompt(head: str, relation: str, template: str = TEMPLATE) -> str:
    """A template may also hold {relation}, the name as ConceptNet has it."""
    words = WORDING.get(relation) or relation_words(relation)
    parts = {"head": head, "relation": relation, "words": words}
    return re.sub(r"\{(head|relation|words)}", lambda found: parts[found[1]], template)


def completion(tail: str) -> str:
    return f" {tail}"
