"""What a causal connective is, in any language."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """The construction that a connective heads, which says where its two sides are."""

    CONJUNCTION = auto()  # EFFECT because CAUSE; Because CAUSE, EFFECT
    PREPOSITION = auto()  # EFFECT due to CAUSE; Due to CAUSE, EFFECT
    ADVERB = auto()  # CAUSE, so EFFECT; CAUSE. As a result, EFFECT
    VERB = auto()  # CAUSE leads to EFFECT; EFFECT stems from CAUSE
    PREDICATE = auto()  # EFFECT is caused by CAUSE; CAUSE is the reason for EFFECT
    PARTICIPLE = auto()  # CAUSE, killing ...: the connective is the first word of the effect
    NOUN = auto()  # The cause of EFFECT is CAUSE


class Connective(NamedTuple):
    """One wording, in lower case. `cause_follows` says that the words right after it are the cause."""

    text: str
    kind: Kind
    cause_follows: bool
    lemma: str  # what the wordings of one connective share


class Cue(NamedTuple):
    """A connective found at `words[start:end]` of a sentence."""

    connective: Connective
    start: int
    end: int
