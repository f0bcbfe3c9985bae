"""The records that pass between stages, and the Arrow schemas in which they are stored."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, Self

import pyarrow as pa

TaskName = Literal["choice", "eci"]
TASKS: tuple[TaskName, ...] = ("choice", "eci")
Split = Literal["test", "validation"]


# Knowledge


class Passage(NamedTuple):
    """Raw text of one or more whole sentences, and the name of the file or corpus it is from."""

    text: str
    source: str


class CausalPair(NamedTuple):
    """A cause and its effect. `sentence` and `connective` are empty unless the pair was extracted from text."""

    cause: str
    effect: str
    source: str
    sentence: str = ""
    connective: str = ""


class Triple(NamedTuple):
    """A true assertion about two concepts, with ConceptNet's name for the relation."""

    head: str
    relation: str
    tail: str
    source: str
    weight: float = 1.0


def relation_words(relation: str) -> str:
    """For example, "has subevent" for HasSubevent."""
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", relation).lower()


CAUSAL_PAIRS = pa.schema([(name, pa.string()) for name in CausalPair._fields])
TRIPLES = pa.schema([*((name, pa.string()) for name in Triple._fields[:4]), ("weight", pa.float32())])


# Task data


class Link(StrEnum):
    """The label of a pair: which way it points, if any."""

    NONE = "none"
    FORWARD = "forward"  # the first event causes the second
    BACKWARD = "backward"
    CAUSAL = "causal"  # linked, in a direction that the data does not give


class Span(NamedTuple):
    """`text[start:end]`, in code points."""

    start: int
    end: int

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def lies_in(self, other: "Span") -> bool:
        """Whether more than half of this span is in the other."""
        return 2 * self.overlap(other) > self.end - self.start


@dataclass(frozen=True)
class Example:
    """A text, its events and the pairs to score. It carries no label, so nothing built from it can leak one.

    An eci example is a sentence, and its pairs are in text order. A choice question is one example per
    alternative, whose text is the cause clause, a space and the effect clause, with the single pair (0, 1).
    """

    id: str
    document: str  # the unit of splitting and resampling: a document, or a question
    text: str
    events: tuple[tuple[Span, ...], ...]  # an event has several spans when its mention is discontinuous
    pairs: tuple[tuple[int, int], ...]

    @classmethod
    def of_clauses(cls, name: str, document: str, cause: str, effect: str) -> Self:
        text = f"{cause} {effect}"
        return cls(name, document, text, ((Span(0, len(cause)),), (Span(len(cause) + 1, len(text)),)), ((0, 1),))

    def mention(self, event: int) -> str:
        return " ".join(self.text[start:end] for start, end in self.events[event])


Labels = dict[str, tuple[Link, ...]]  # by example id, one label per pair


@dataclass(frozen=True)
class Fold:
    """The documents to train on, to watch after each epoch (there may be none), and to score."""

    name: str
    train: tuple[str, ...]
    watch: tuple[str, ...]
    score: tuple[str, ...]


@dataclass(frozen=True)
class Dataset:
    """A task's examples, with the folds that each value of `split` stands for."""

    examples: list[Example]
    labels: Labels
    folds: dict[Split, list[Fold]]


_SPAN = pa.struct([("start", pa.int32()), ("end", pa.int32())])
EXAMPLES = pa.schema(
    [
        ("id", pa.string()),
        ("document", pa.string()),
        ("text", pa.string()),
        ("events", pa.list_(pa.list_(_SPAN))),
        ("pairs", pa.list_(pa.list_(pa.int32()))),
    ]
)
LABELS = pa.schema([("id", pa.string()), ("document", pa.string()), ("labels", pa.list_(pa.string()))])


# Evidence

CAUSES = "causes"  # a rule that is an edge of the causal event graph
SIMILAR = "similar"  # a rule that joins an event to its anchor
GENERATED = "comet"  # the source of a generated fact


class Rule(NamedTuple):
    """One step of a chain. An edge's `support` is its count, and a similarity link's is the cosine."""

    kind: str
    source: str
    support: float
    sentence: str = ""


class Chain(NamedTuple):
    """Evidence events from a cause to an effect, which are not listed: one more rule than events."""

    events: tuple[str, ...]
    rules: tuple[Rule, ...]


class Fact(NamedTuple):
    """An edge between concepts, pointing the way its source has it."""

    head: str
    relation: str
    tail: str
    source: str


class Description(NamedTuple):
    """An event's descriptive graphs, around `concept`: the grounded concept, or else the normalised mention."""

    concept: str = ""
    grounded: bool = False
    retrieved: tuple[Fact, ...] = ()  # the concept's edges, then the edges among its neighbours
    generated: tuple[Fact, ...] = ()


class Evidence(NamedTuple):
    """All that was retrieved for one pair. Chains are best first. Any part may be empty."""

    forward: tuple[Chain, ...] = ()
    backward: tuple[Chain, ...] = ()
    first: Description = Description()
    second: Description = Description()
    path: tuple[str, ...] = ()  # the concepts from the first event's to the second's, both included
    path_facts: tuple[Fact, ...] = ()  # one per step of the path


_RULE = pa.struct(
    [("kind", pa.string()), ("source", pa.string()), ("support", pa.float64()), ("sentence", pa.string())]
)
_CHAINS = pa.list_(pa.struct([("events", pa.list_(pa.string())), ("rules", pa.list_(_RULE))]))
_FACTS = pa.list_(pa.struct([(name, pa.string()) for name in Fact._fields]))
_DESCRIPTION = pa.struct(
    [("concept", pa.string()), ("grounded", pa.bool_()), ("retrieved", _FACTS), ("generated", _FACTS)]
)
EVIDENCE = pa.schema(
    [
        ("example", pa.string()),
        ("pair", pa.int32()),
        ("forward", _CHAINS),
        ("backward", _CHAINS),
        ("first", _DESCRIPTION),
        ("second", _DESCRIPTION),
        ("path", pa.list_(pa.string())),
        ("path_facts", _FACTS),
    ]
)
