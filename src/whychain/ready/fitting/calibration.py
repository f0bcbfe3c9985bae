"""Fit the judges on validation data."""

import random
from collections.abc import Sequence

import pandas as pd
from sklearn.linear_model import LogisticRegression

from whychain.ready.chooser import Chooser
from whychain.ready.fitting.marked import Marked
from whychain.ready.fitting.questions import Question
from whychain.ready.judges import evidence_features, is_hopeful, link_features
from whychain.ready.knowledge import Knowledge
from whychain.ready.proposals import Proposer, Window
from whychain.records import Evidence

DROPPED = 0.5  # the share of links and questions that lose their evidence, so that a judge can do without a graph


def link_weights(
    propose: Proposer, knowledge: Knowledge, texts: Sequence[Marked], dice: random.Random
) -> dict[str, float]:
    proposed = propose([Window.of(marked.text) for marked in texts])
    found = [(marked, one) for marked, own in zip(texts, proposed, strict=True) for one in own if is_hopeful(one)]
    evidence = knowledge.support([(m.text[slice(*one.cause)], m.text[slice(*one.effect)]) for m, one in found])
    rows = [
        link_features(one, Evidence() if dice.random() < DROPPED else own)
        for (_, one), own in zip(found, evidence, strict=True)
    ]
    right = [
        any(one.cause.lies_in(cause) and one.effect.lies_in(effect) for cause, effect in marked.relations)
        for marked, one in found
    ]
    return _weights(pd.DataFrame(rows), right)


def choice_weights(
    chooser: Chooser, sets: Sequence[tuple[Knowledge, Sequence[Question]]], dice: random.Random
) -> dict[str, float]:
    """A softmax over two alternatives is a logistic model of the difference of their features."""
    rows = []
    for knowledge, questions in sets:
        pairs = [pair for right, wrong in questions for pair in (right, wrong)]
        dropped = [drop for _ in questions for drop in [dice.random() < DROPPED] * 2]
        for own, evidence, drop in zip(chooser.features(pairs), knowledge.support(pairs), dropped, strict=True):
            rows.append(own | evidence_features(Evidence() if drop else evidence))
    gaps = pd.DataFrame(rows[::2]) - pd.DataFrame(rows[1::2])
    return _weights(pd.concat([gaps, -gaps]), [True] * len(gaps) + [False] * len(gaps))


def _weights(features: pd.DataFrame, right: Sequence[bool]) -> dict[str, float]:
    model = LogisticRegression(fit_intercept=False).fit(features, right)
    return {name: round(weight, 4) for name, weight in zip(features, model.coef_[0].tolist(), strict=True)}
