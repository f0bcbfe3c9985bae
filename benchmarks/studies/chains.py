"""Chains on COPA dev: how many right and wrong pairs have one, and how often the right pair's is cheaper."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from benchmarks.ledger import percent
from benchmarks.studies.trial import COPA, Trial
from whychain.anchors.embedders import load_embedder
from whychain.anchors.index import unit
from whychain.evidence.causal_paths import CausalPaths
from whychain.evidence.store import read_evidence
from whychain.graphs.events import EventGraph
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.records import Evidence, Link


def study(trial: Trial) -> Iterator[dict]:
    params = trial.run("retrieve@choice", **COPA)
    dataset, graph = trial.data / "datasets/choice", EventGraph.open(trial.data / "events").without(params["choice"])
    labels = read_labels(dataset, {name for fold in read_folds(dataset, "validation") for name in fold.score})
    evidence, paths = read_evidence(trial.data / "evidence/choice"), CausalPaths(graph.effects, graph.causes)

    def cost(found: Evidence) -> float:
        for events, rules in found.forward[:1]:
            nodes = tuple(map(graph.find, events))
            return paths.cost(nodes, {nodes[0]: rules[0].support}, {nodes[-1]: rules[-1].support})
        return math.inf

    examples = [example for example in read_examples(dataset) if example.id in labels]
    questions = [
        sorted((one.id for one in question), key=lambda name: labels[name] != (Link.FORWARD,))
        for _, question in groupby(examples, lambda example: example.document)
    ]
    costs = [[cost(evidence[name][0]) for name in question] for question in questions]
    wrong = [value for _, *others in costs for value in others]
    embedder = load_embedder(params["knowledge_sets"][params["knowledge"]]["embedder"])
    causes, effects = (unit(embedder.embed([one.mention(event) for one in examples])) for event in (0, 1))
    distances = dict(zip((one.id for one in examples), (1 - (causes * effects).sum(1)).tolist(), strict=True))
    yield {
        "embedder": embedder.name.rpartition("/")[2],
        "edges": f"{len(graph.counts):,}",
        "anchors": params["retrieval"]["anchors"],
        "least cosine": params["retrieval"]["min_similarity"],
        "depth": params["retrieval"]["depth"],
        "right pairs with a chain": percent(sum(math.isfinite(right) for right, *_ in costs), len(costs)),
        "wrong pairs with a chain": percent(sum(map(math.isfinite, wrong)), len(wrong)),
        "accuracy of retrieval alone": _accuracy(costs),
        "of the cosine alone": _accuracy([[distances[name] for name in question] for question in questions]),
    }


def _accuracy(costs: Sequence[Sequence[float]]) -> str:
    """Each question's right alternative comes first. The cheapest is chosen, and a tie is a guess."""
    return percent(sum((right <= min(others)) / (1 + others.count(right)) for right, *others in costs), len(costs))
