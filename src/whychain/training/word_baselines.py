"""Score each fold with a statistical baseline. All that is fitted is a scale and a bias, to make probabilities."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from whychain.explanations import Explanation, Prediction
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.graphs.text_terms import text_terms
from whychain.models.settings import WordSettings
from whychain.models.word_statistics import WordPair, WordStatistics
from whychain.prepared import read_examples, read_labels
from whychain.progress import track
from whychain.records import Example, Fact, Fold, Link
from whychain.runs import Run, fold_run, join_runs
from whychain.training.tasks import Choice, Item, Task

PAIRS_SHOWN = 8


def count_words(events: EventGraph, concepts: ConceptGraph, settings: WordSettings) -> WordStatistics:
    keys = (concepts.keys[node] for node in range(len(concepts))) if settings.phrases else ()
    edges = sparse.csr_array(
        (events.counts.astype(np.int64), events.effects.indices, events.effects.indptr), (len(events), len(events))
    )
    texts = track((text for chunk in events.texts() for text in chunk), "Counting words", len(events), "event")
    return WordStatistics(
        texts, edges, partial(text_terms, phrases={key for key in keys if " " in key}), settings.measure
    )


def score_folds(statistics: WordStatistics, task: Task, dataset: Path, folds: Sequence[Fold]) -> Run:
    examples, runs = read_examples(dataset), []
    for fold in folds:
        started, labels = time.monotonic(), read_labels(dataset, fold.train)
        train, scored = (
            [one for one in examples if one.document in part] for part in map(set, (fold.train, fold.score))
        )
        links = [link for example in train for link in labels[example.id]]
        scale, bias = _calibrate(task, _score(statistics, task, train)[0], task.items(train), links)
        scores, explanations = _score(statistics, task, scored)
        probabilities = task.log_probabilities(scale * scores + bias, task.items(scored)).exp().tolist()
        keys = [(example.id, pair) for example in scored for pair in range(len(example.pairs))]
        predictions = [
            Prediction(*key, forward, backward, explanation)
            for key, (forward, backward), explanation in zip(keys, probabilities, explanations, strict=True)
        ]
        runs.append(fold_run(fold.name, predictions, [], time.monotonic() - started))
    return join_runs(runs)


def _score(statistics: WordStatistics, task: Task, examples: Sequence[Example]) -> tuple[Tensor, list[Explanation]]:
    """(pairs, directions), as log(1 + score), since CS has a long tail."""
    directions = (1,) if isinstance(task, Choice) else (1, -1)
    found = [
        [statistics(*map(example.mention, pair[::step])) for step in directions]
        for example in examples
        for pair in example.pairs
    ]
    scores = torch.tensor([[score for score, _ in ways] for ways in found], dtype=torch.float64).log1p()
    return scores, [_explain(max(ways, key=lambda way: way[0])[1]) for ways in found]


def _explain(pairs: Sequence[WordPair]) -> Explanation:
    facts = (Fact(pair.cause, "GoesWith", pair.effect, f"{pair.support} of the graph's pairs") for pair in pairs)
    return Explanation(facts=tuple(facts)[:PAIRS_SHOWN])


def _calibrate(task: Task, scores: Tensor, items: Sequence[Item], labels: Sequence[Link]) -> tuple[float, float]:
    """The scale stays positive, so no question's answer depends on the labels."""
    free = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    weights = scores.new_tensor([task.weight(label) for label in labels])
    optimiser = torch.optim.LBFGS([free], line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        value = (task.losses(free[0].exp() * scores + free[1], items, labels) * weights).sum() + free[0] ** 2 / 2
        value.backward()
        return value

    optimiser.step(loss)
    return free[0].exp().item(), free[1].item()
