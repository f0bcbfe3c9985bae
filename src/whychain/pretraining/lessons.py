"""What pre-training reads: edges of the graph, each with a wrong effect and perhaps with its sentence."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from whychain.anchors.index import unit
from whychain.graphs.events import EventGraph
from whychain.pretraining.copies import near_copies
from whychain.records import Example, Span

CANDIDATES = 50  # the nearest of so many random effects is related to the true one, and seldom a rewording of it
LEAST_TOKENS = 15  # of a lesson: three sequences of two words and three special tokens


class Lesson(NamedTuple):
    cause: str
    effect: str
    wrong: str
    sentence: str  # empty unless it holds the cause and the effect as worded
    source: str

    def alternatives(self) -> list[Example]:
        """The true pair, its reversal, and the cause with the wrong effect."""
        pairs = (self.cause, self.effect), (self.effect, self.cause), (self.cause, self.wrong)
        return [Example.of_clauses(self.source, self.source, *pair) for pair in pairs]

    def in_sentence(self) -> list[Example]:
        """One example, whose first event is the cause, or none."""
        spans = _locate(self.sentence, self.cause, self.effect)
        return [Example(self.source, self.source, self.sentence, spans, ((0, 1),))] if spans else []


def make_lessons(
    graph: EventGraph,
    items: Sequence[str],
    embed: Callable[[Sequence[str]], np.ndarray],
    length: Callable[[Lesson], int | None],
    tokens: int,
    seed: int,
) -> list[Lesson]:
    """Lessons of `tokens` in all, at most, in a random order. None is a near copy of one of the `items`.

    `length` gives a lesson's tokens, or None if the encoder cannot read it.
    """
    random = np.random.default_rng(seed)
    drawn = list(_with_wrong_effects(graph, _draw_edges(graph, tokens // LEAST_TOKENS, random), embed, random))
    texts = [text for one in drawn for text in (f"{one.cause} {one.effect}", f"{one.cause} {one.wrong}", one.sentence)]
    copied = near_copies(texts, items).reshape(-1, 3).max(axis=1, initial=False)
    sized = [(one, size) for one, copy in zip(drawn, copied, strict=True) if not copy and (size := length(one))]
    count = len(list(takewhile(lambda total: total <= tokens, accumulate(size for _, size in sized))))
    return [sized[number][0] for number in random.permutation(count).tolist()]


def _draw_edges(graph: EventGraph, count: int, random: np.random.Generator) -> pd.DataFrame:
    """Up to `count` edges. The sources take turns, and the smallest count as one."""
    edges = pd.DataFrame(
        {"cause": graph.effects.origins(), "effect": graph.effects.indices, "source": graph.first_sources()}
    ).sample(frac=1, random_state=random)
    edges.loc[edges.groupby("source")["source"].transform("size") < CANDIDATES, "source"] = -1
    return edges.iloc[edges.groupby("source").cumcount().to_numpy().argsort(kind="stable")[:count]]


def _with_wrong_effects(
    graph: EventGraph, edges: pd.DataFrame, embed: Callable[[Sequence[str]], np.ndarray], random: np.random.Generator
) -> Iterator[Lesson]:
    """For the edges that run one way only. A wrong effect is of the same source, so its style does not give it away."""
    effects, peers = edges["effect"].to_numpy(), edges.groupby("source").indices
    vectors = unit(embed([graph.text(effect) for effect in effects.tolist()]))
    for (cause, effect, source), vector in zip(edges.itertuples(index=False), vectors, strict=True):
        drawn = random.choice(peers[source], CANDIDATES)
        others = effects[drawn[np.argsort(-vectors[drawn] @ vector, kind="stable")]].tolist()
        wrong = next((other for other in others if other != cause and not graph.rule(cause, other)), None)
        if wrong is not None and not graph.rule(effect, cause) and (rule := graph.rule(cause, effect)):
            texts = graph.text(cause), graph.text(effect)
            sentence = rule.sentence if _locate(rule.sentence, *texts) else ""
            yield Lesson(*texts, graph.text(wrong), sentence, rule.source)


def _locate(sentence: str, cause: str, effect: str) -> tuple[tuple[Span, ...], ...]:
    found = (re.search(re.escape(text), sentence, re.IGNORECASE) for text in (cause, effect) if sentence)
    spans = [Span(*match.span()) for match in found if match]
    return tuple((span,) for span in spans) if len(spans) == 2 and not spans[0].overlap(spans[1]) else ()
