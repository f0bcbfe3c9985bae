"""ExCAR's negative sampling (section 3.3): rules that run against the direction of the evidence."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import torch
from torch import Tensor


def sample_false_rules(chains: Iterable[tuple[int, Sequence[str]]], trusted: Collection[str], count: int) -> Tensor:
    """Draw `count` false rules for each pair that has a trusted rule.

    A chain is its pair's number and its rules' kinds, and its events follow those of the chain before. A false rule
    reverses one or two steps, of which one at least is of a trusted kind. Its antecedent is any state of the pair.
    Returns the rows of the antecedent, the cause and the effect: (rules, 3).
    """
    reversals: dict[int, list[tuple[int, int]]] = defaultdict(list)
    states: dict[int, list[int]] = defaultdict(list)
    start = 0
    for pair, kinds in chains:
        states[pair] += range(start, start + len(kinds) + 1)
        reversals[pair] += [
            (start + step + span, start + step)
            for span in (1, 2)
            for step in range(len(kinds) - span + 1)
            if any(kind in trusted for kind in kinds[step : step + span])
        ]
        start += len(kinds) + 1
    rows = [
        (states[pair][int(one * len(states[pair]))], *options[int(other * len(options))])
        for pair, options in reversals.items()
        if options
        for one, other in torch.rand(count, 2).tolist()
    ]
    return torch.tensor(rows, dtype=torch.long).view(-1, 3)
