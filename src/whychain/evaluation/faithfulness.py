"""Whether ExCAR's strengths mean what they say: two measures in place of the judges of its Table 3."""

import random
from collections.abc import Sequence

import numpy as np
import torch

from whychain.chunks.batching import batched
from whychain.graphs.events import EventGraph
from whychain.models.interface import Batch, FrozenVectors, Output, PairModel
from whychain.progress import track
from whychain.records import Chain, Evidence, Example
from whychain.training.data import TaskData

PAIRS_PER_BATCH = 32


@torch.inference_mode()
def _run(model: PairModel, examples: Sequence[Example], evidence: Sequence[Evidence], vectors: FrozenVectors) -> Output:
    return model.eval()(Batch(examples, evidence, vectors), True)


def chain_removals(model: PairModel, data: TaskData, examples: Sequence[Example], seed: int) -> np.ndarray:
    """For choice. How far a pair's score falls without its strongest retrieved chain, and without another at random.

    Returns (pairs, 2), for the pairs of which two retrieved chains or more are read. No other chain takes the place.
    """
    draws, falls = random.Random(seed), []
    for example in track(examples, "Removing chains", unit="pair"):
        (evidence,) = data.evidence[example.id]
        if len(evidence.forward) < 2:
            continue
        whole = _run(model, [example], [evidence], data.vectors)
        by_events = {chain.events: chain for chain in evidence.forward}
        read: list[Chain] = [
            by_events[tuple(rule.effect for rule in chain.rules[:-1])]
            for chain in whole.explanations[0].chains
            if len(chain.rules) > 1
        ]
        if len(read) > 1:
            rest = [Evidence(tuple(one for one in read if one != gone)) for gone in (read[0], draws.choice(read[1:]))]
            falls.append((whole.scores - _run(model, [example] * 2, rest, data.vectors).scores).flatten().tolist())
    return np.array(falls).reshape(-1, 2)


def held_out_edges(graph: EventGraph, data: TaskData, count: int, seed: int) -> list[tuple[str, str]]:
    """A sample of the edges that run one way only, and whose events are in no chain of the data."""
    used = {
        event for pairs in data.evidence.values() for one in pairs for chain in one.forward for event in chain.events
    }
    causes, edges = graph.effects.origins(), []
    for edge in np.random.default_rng(seed).permutation(len(causes)).tolist():
        cause, effect = causes.item(edge), graph.effects.indices.item(edge)
        texts = graph.text(cause), graph.text(effect)
        if used.isdisjoint(texts) and graph.effects.edge(effect, cause) is None:
            edges.append(texts)
            if len(edges) == count:
                break
    return edges


def direction_accuracy(model: PairModel, data: TaskData, edges: Sequence[tuple[str, str]]) -> float:
    """The share of edges that are stronger than their reversal, as direct rules. A tie counts half."""
    strengths = []
    for pairs in batched((edge[::step] for edge in edges for step in (1, -1)), PAIRS_PER_BATCH):
        examples = [Example.of_clauses("edge", "edge", *pair) for pair in pairs]
        found = _run(model, examples, [Evidence()] * len(examples), data.vectors).explanations
        strengths += [explanation.chains[0].strength for explanation in found]
    stated, turned = np.array(strengths).reshape(-1, 2).T
    return float((np.sign(stated - turned).mean() + 1) / 2)
