"""What `identify` and `choose` return. Their fields are those of the JSON output."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

NO_KNOWLEDGE = "No outside knowledge was found."


@dataclass(frozen=True)
class Event:
    """`text` is the document's `[start:end]`, in code points."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Step:
    """An edge of a graph: `relation` is "causes", "similar" or a concept relation such as "IsA"."""

    head: str
    relation: str
    tail: str
    source: str
    sentence: str = ""  # that the edge was taken from
    strength: float | None = None  # a similarity's cosine, or the strength that a bundle gave the rule


@dataclass(frozen=True)
class Gates:
    """How much of each kind of evidence was let into the score, from 0 to 1."""

    chains: float
    facts: float
    path: float


@dataclass(frozen=True)
class Evidence:
    sentence: str  # empty for an alternative
    cues: tuple[str, ...]
    knowledge: str  # its name
    chains: tuple[tuple[Step, ...], ...]  # from the cause to the effect, best first
    path: tuple[Step, ...]  # between the two events' concepts
    note: str  # says so if there is no chain and no path
    gates: Gates | None = None  # from a `fused` bundle

    @classmethod
    def of(
        cls,
        knowledge: str,
        chains: Sequence[Sequence[Step]],
        path: Sequence[Step],
        sentence: str = "",
        cues: Sequence[str] = (),
        gates: Gates | None = None,
    ) -> "Evidence":
        note = "" if chains or path else NO_KNOWLEDGE
        return cls(sentence, tuple(cues), knowledge, tuple(map(tuple, chains)), tuple(path), note, gates)

    @property
    def from_graph(self) -> bool:
        return bool(self.chains or self.path)


@dataclass(frozen=True)
class CausalLink:
    source: str  # the path as given, "-" for standard input, or "text"
    row: int | None  # of a table, whose cell is then the document
    sentence: str  # two sentences, when the second points back to the first
    sentence_start: int
    cause: Event
    effect: Event
    probability: float
    hedged: bool
    evidence: Evidence

    @property
    def document(self) -> str:
        return self.source if self.row is None else f"{self.source}, row {self.row}"

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Choice:
    premise: str
    ask: str
    alternatives: tuple[str, ...]
    choice: int  # from 0
    probabilities: tuple[float, ...]
    evidence: tuple[Evidence, ...]  # one for each alternative

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
