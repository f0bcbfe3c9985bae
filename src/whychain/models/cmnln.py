"""The Conditional Markov Neural Logic Network: Eq. 2-9 of ExCAR, and the two simpler ones of its Table 1."""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class Reasoning(NamedTuple):
    """Each tensor with a row per event holds, at a chain's event k, what is true once rule k has been read."""

    chains: Tensor  # (chains, width)
    chain_strengths: Tensor  # (chains,)
    rule_strengths: Tensor  # (events,); 1 at a chain's first event
    antecedents: Tensor  # (events, width)


class Cmnln(nn.Module):
    def __init__(self, width: int, *, stabilise: bool) -> None:
        super().__init__()
        self.cause_view = nn.Linear(2 * width, width)
        self.effect_view = nn.Linear(2 * width, width)
        self.bilinear = nn.Linear(width, width, bias=False)
        self.update = nn.Linear(2 * width, width, bias=False)
        self.scale = width**-0.5 if stabilise else 1  # unscaled, one step of Adam can saturate the sigmoid
        if stabilise:  # an untrained rule is about as strong as its two events are alike
            for layer in (self.cause_view, self.effect_view, self.bilinear):
                layer.weight.data.mul_(0.1)[:, -width:] += torch.eye(width)

    def rule_logit(self, antecedent: Tensor, cause: Tensor, effect: Tensor) -> Tensor:
        """The log-odds of cause => effect given the antecedent. Inputs (rules, width), output (rules,)."""
        cause = self.cause_view(torch.cat([antecedent, cause], -1)).tanh()  # Eq. 3
        effect = self.effect_view(torch.cat([antecedent, effect], -1)).tanh()  # Eq. 4
        return (self.bilinear(cause) * effect).sum(-1) * self.scale  # Eq. 5, before the sigmoid

    def forward(self, events: Tensor, lengths: Tensor) -> Reasoning:
        """`events` (events, width) holds one chain after another, and `lengths` (chains,) counts their events."""
        starts = lengths.cumsum(0) - lengths
        antecedents = events  # s_0 = h_0; each later row is replaced in its step
        rule_strengths = events.new_ones(len(events))
        chain_strengths = events.new_ones(len(lengths))
        for step in range(1, int(lengths.max())):
            going = (lengths > step).nonzero().flatten()
            rows = starts[going] + step
            antecedent, cause, effect = antecedents[rows - 1], events[rows - 1], events[rows]
            strength = self.rule_logit(antecedent, cause, effect).sigmoid()  # Eq. 2
            state = (strength[:, None] * self.update(torch.cat([cause, effect], -1))).tanh() + antecedent  # Eq. 6
            antecedents = antecedents.index_copy(0, rows, state)
            rule_strengths = rule_strengths.index_copy(0, rows, strength)
            chain_strengths = chain_strengths.index_copy(0, going, chain_strengths[going] * strength)  # Eq. 7
        return Reasoning(antecedents[starts + lengths - 1], chain_strengths, rule_strengths, antecedents)


class Mln(Cmnln):
    """A rule has one strength, whatever came before it."""

    def rule_logit(self, antecedent: Tensor, cause: Tensor, effect: Tensor) -> Tensor:
        return super().rule_logit(torch.zeros_like(antecedent), cause, effect)


class FixedStrength(Cmnln):
    """Every rule has a strength of 0.5."""

    def rule_logit(self, antecedent: Tensor, cause: Tensor, effect: Tensor) -> Tensor:
        return cause.new_zeros(len(cause))


REASONERS = {"cmnln": Cmnln, "mln": Mln, "fixed": FixedStrength}


def disjunction(reasoning: Reasoning, owners: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Merge the chains of each owner, numbered in `owners` (chains,). Returns states (count, width) and weights."""
    raised = reasoning.chain_strengths.exp()
    weights = raised / raised.new_zeros(count).index_add(0, owners, raised)[owners]  # Eq. 8
    empty = reasoning.chains.new_zeros(count, reasoning.chains.shape[1])
    return empty.index_add(0, owners, weights[:, None] * reasoning.chains), weights  # Eq. 9


def any_chain_logit(reasoning: Reasoning, owners: Tensor, count: int) -> Tensor:
    """The log-odds that at least one of an owner's chains holds, if they are independent: (count,)."""
    fails = (-reasoning.chain_strengths.clamp(1e-6, 1 - 1e-6)).log1p()
    all_fail = fails.new_zeros(count).index_add(0, owners, fails)
    return (-all_fail.expm1()).log() - all_fail
