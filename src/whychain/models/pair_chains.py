"""The chains that ExCAR reads for a pair, apart or as one sequence, and their explanations."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice, pairwise, repeat
from typing import NamedTuple

from torch import Tensor

from whychain.explanations import DIRECT, Explanation, WeighedChain, WeighedRule
from whychain.models.cmnln import Reasoning
from whychain.records import Chain, Rule

DIRECT_CHAIN = Chain((), (Rule(DIRECT, "", 0.0),))


class PairChain(NamedTuple):
    """A chain with the pair's own events at its ends."""

    pair: int
    backward: bool
    events: tuple[str, ...]
    rules: tuple[Rule, ...]


def concatenate(chains: Sequence[PairChain], fits: Callable[[PairChain], bool]) -> tuple[list[PairChain], ...]:
    """For each pair and direction, the cause, each evidence event once, and the effect. Also the chains used."""
    sequences, used = [], []
    for _, (sequence, *retrieved) in groupby(chains, lambda chain: (chain.pair, chain.backward)):
        used.append(sequence)
        for chain in retrieved:
            between = dict.fromkeys(sequence.events[1:-1] + chain.events[1:-1])
            longer = sequence._replace(events=(chain.events[0], *between, chain.events[-1]))
            if fits(longer):
                sequence = longer
                used.append(chain)
        sequences.append(sequence)
    return sequences, used


def explain_unweighed(chains: Sequence[PairChain]) -> list[Explanation]:
    return _by_pair(chains, [WeighedChain(chain.backward, None, None, _rules(chain, repeat(None))) for chain in chains])


def explain_weighed(chains: Sequence[PairChain], reasoning: Reasoning, weights: Tensor) -> list[Explanation]:
    strengths = iter(reasoning.rule_strengths.tolist())
    weighed = [
        WeighedChain(chain.backward, strength, weight, _rules(chain, islice(strengths, 1, len(chain.events))))
        for chain, strength, weight in zip(chains, reasoning.chain_strengths.tolist(), weights.tolist(), strict=True)
    ]
    return _by_pair(chains, weighed)


def _rules(chain: PairChain, strengths: Iterator[float | None]) -> tuple[WeighedRule, ...]:
    steps = zip(pairwise(chain.events), chain.rules, strict=True)
    return tuple(WeighedRule(*ends, rule.kind, rule.source, rule.sentence, next(strengths)) for ends, rule in steps)


def _by_pair(chains: Sequence[PairChain], weighed: Sequence[WeighedChain]) -> list[Explanation]:
    """Each pair's chains, strongest first."""
    by_pair: dict[int, list[WeighedChain]] = {}
    for chain, one in zip(chains, weighed, strict=True):
        by_pair.setdefault(chain.pair, []).append(one)
    return [Explanation(tuple(sorted(found, key=lambda one: -(one.strength or 0)))) for found in by_pair.values()]
