"""Chains on COPA dev: how many right and wrong pairs have one, and how often the right pair's is cheaper."""

import math
from collections.abc import Iterator
from itertools import groupby

from benchmarks.studies.trial import COPA, Trial, percent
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

    right, wrong, credit = [], [], 0.0
    examples = (example for example in read_examples(dataset) if example.id in labels)
    for _, question in groupby(examples, lambda example: example.document):
        costs = sorted((labels[one.id] != (Link.FORWARD,), cost(evidence[one.id][0])) for one in question)
        best, *others = (value for _, value in costs)
        right.append(best)
        wrong += others
        credit += (best <= min(others)) / (1 + others.count(best))  # a tie is a guess
    yield {
        "anchors": params["retrieval"]["anchors"],
        "least cosine": params["retrieval"]["min_similarity"],
        "depth": params["retrieval"]["depth"],
        "right pairs with a chain": percent(sum(map(math.isfinite, right)), len(right)),
        "wrong pairs with a chain": percent(sum(map(math.isfinite, wrong)), len(wrong)),
        "accuracy of retrieval alone": percent(credit, len(right)),
    }
