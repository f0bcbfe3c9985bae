"""What a model says about a pair: its probabilities, and the evidence with the weights that the model gave it."""

from collections.abc import Mapping
from typing import NamedTuple

import pyarrow as pa

from whychain.records import Fact

DIRECT = "direct"  # the kind of the one rule in the chain cause => effect


class WeighedRule(NamedTuple):
    cause: str
    effect: str
    kind: str
    source: str
    sentence: str
    strength: float | None  # given the rules before it; none from a model that weighs no rules


class WeighedChain(NamedTuple):
    backward: bool  # from the pair's second event to its first
    strength: float | None  # the product of its rules' strengths
    weight: float | None  # its share among the chains of its direction
    rules: tuple[WeighedRule, ...]


class Gates(NamedTuple):
    """How much of each kind of evidence was let into the score, from 0 to 1."""

    chains: float
    facts: float
    path: float


class Explanation(NamedTuple):
    """`excar` fills `chains`, `lsin` the next four, `fused` all, and `bert` nothing."""

    chains: tuple[WeighedChain, ...] = ()
    facts: tuple[Fact, ...] = ()  # both descriptive graphs
    path_facts: tuple[Fact, ...] = ()
    nodes: tuple[str, ...] = ()  # of the relational graph, from the first event to the second
    structure: tuple[tuple[float, ...], ...] = ()  # [i][j]: the probability that node i is the parent of node j
    gates: Gates | None = None


class Prediction(NamedTuple):
    """For choice, `forward` is the alternative's probability within its question, and `backward` is 0."""

    example: str
    pair: int
    forward: float
    backward: float
    explanation: Explanation


def gates_line(gates: Mapping[str, float]) -> str:
    return "gates: " + ", ".join(f"{kind} {share:.2f}" for kind, share in gates.items())


_RULE = pa.struct([*((name, pa.string()) for name in WeighedRule._fields[:-1]), ("strength", pa.float64())])
_CHAIN = pa.struct(
    [("backward", pa.bool_()), ("strength", pa.float64()), ("weight", pa.float64()), ("rules", pa.list_(_RULE))]
)
_FACTS = pa.list_(pa.struct([(name, pa.string()) for name in Fact._fields]))
_EXPLANATION = pa.struct(
    [
        ("chains", pa.list_(_CHAIN)),
        ("facts", _FACTS),
        ("path_facts", _FACTS),
        ("nodes", pa.list_(pa.string())),
        ("structure", pa.list_(pa.list_(pa.float64()))),
        ("gates", pa.struct([(name, pa.float64()) for name in Gates._fields])),
    ]
)
PREDICTIONS = pa.schema(
    [
        ("fold", pa.string()),
        ("example", pa.string()),
        ("pair", pa.int32()),
        ("forward", pa.float64()),
        ("backward", pa.float64()),
        ("explanation", _EXPLANATION),
    ]
)
