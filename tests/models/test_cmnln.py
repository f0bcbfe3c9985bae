import pytest
import torch

from whychain.models.cmnln import Cmnln, Mln, any_chain_logit, disjunction
from whychain.models.false_rules import sample_false_rules


def plain_loop(layer, events, divisor):
    """Eq. 2-7 for one chain, written out from the paper."""
    state, strengths = events[0], []
    for cause, effect in zip(events, events[1:], strict=False):
        left = torch.tanh(layer.cause_view.weight @ torch.cat([state, cause]) + layer.cause_view.bias)
        right = torch.tanh(layer.effect_view.weight @ torch.cat([state, effect]) + layer.effect_view.bias)
        strengths.append(torch.sigmoid(left @ layer.bilinear.weight.T @ right / divisor))
        state = torch.tanh(strengths[-1] * (layer.update.weight @ torch.cat([cause, effect]))) + state
    return state, torch.stack(strengths)


@pytest.mark.parametrize(("stabilise", "divisor"), [(True, 8**0.5), (False, 1)])
def test_a_batch_of_chains_equals_a_plain_loop_over_each(stabilise, divisor):
    torch.manual_seed(0)
    layer, lengths = Cmnln(8, stabilise=stabilise), [4, 2, 6, 3]
    events = torch.randn(sum(lengths), 8)
    reasoning = layer(events, torch.tensor(lengths))
    states, strengths = zip(*(plain_loop(layer, chain, divisor) for chain in events.split(lengths)), strict=True)
    products = torch.stack([chain.prod() for chain in strengths])
    torch.testing.assert_close(reasoning.chains, torch.stack(states))
    torch.testing.assert_close(reasoning.chain_strengths, products)
    torch.testing.assert_close([chain[1:] for chain in reasoning.rule_strengths.split(lengths)], list(strengths))

    merged, weights = disjunction(reasoning, torch.tensor([0, 0, 0, 1]), 2)
    torch.testing.assert_close(weights, torch.cat([products[:3].softmax(0), torch.ones(1)]))
    torch.testing.assert_close(merged, torch.stack([products[:3].softmax(0) @ torch.stack(states[:3]), states[3]]))
    either = torch.stack([1 - (1 - products[:3]).prod(), products[3]])
    torch.testing.assert_close(any_chain_logit(reasoning, torch.tensor([0, 0, 0, 1]), 2).sigmoid(), either)


@pytest.mark.parametrize("kind", [Cmnln, Mln])
def test_a_rule_has_another_strength_under_another_antecedent_in_cmnln_alone(kind):
    torch.manual_seed(0)
    one, other, cause, effect = torch.randn(4, 8)
    layer = kind(8, stabilise=True)
    strengths = layer(torch.stack([one, cause, effect, other, cause, effect]), torch.tensor([3, 3])).rule_strengths
    assert (abs(strengths[2] - strengths[5]) > 1e-4) == (kind is Cmnln)


def test_false_rules_reverse_one_or_two_steps_under_an_antecedent_of_their_pair():
    torch.manual_seed(0)
    chains = [(0, ["direct"]), (1, ["direct"]), (1, ["similar", "causes", "similar"])]  # events 0-1, 2-3 and 4-7
    rules = sample_false_rules(chains, ["causes"], 200)
    assert len(rules) == 200
    assert {(cause, effect) for _, cause, effect in rules.tolist()} == {(6, 5), (6, 4), (7, 5)}
    assert set(rules[:, 0].tolist()) == {2, 3, 4, 5, 6, 7}
    assert len(sample_false_rules(chains, ["causes", "direct"], 5)) == 10
    assert sample_false_rules(chains, [], 5).shape == (0, 3)
