"""How a triple is written for the language model.

A relation is spelt in ordinary words, so the model starts with an idea of it and needs no new tokens.
"""

import re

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


def prompt(head: str, relation: str) -> str:
    words = WORDING.get(relation) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", relation).lower()
    return f" {head} {words}:"


def completion(tail: str) -> str:
    return f" {tail}"
