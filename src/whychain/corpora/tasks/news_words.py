"""The Causal News Corpus as eci data. It marks whole causes and effects, so words drawn from them stand for events."""

import random
import re
from collections.abc import Iterator
from itertools import combinations

from whychain.corpora.causal_news import NewsSentence, Relation, read_causal_news
from whychain.corpora.sources import Source
from whychain.corpora.tasks.items import PARTS, Item, file_id
from whychain.progress import warn
from whychain.records import Example, Link, Span

WORD = re.compile(r"\b[a-z]{4,}\b")  # this passes over names and most function words
EVENTS = 6  # per sentence, unless its causes and effects need more


def read_news_words(source: Source, seed: int) -> Iterator[Item]:
    """A sentence is its own document. One with under two such words has no pair, and gives no item."""
    pairless = 0
    for row, sentence in enumerate(read_causal_news(source.path), 2):
        name = f"{file_id(source)}#{row}"
        events = _draw_events(sentence, random.Random(f"{seed} {name}"))
        if pairs := tuple(combinations(range(len(events)), 2)):
            example = Example(name, name, sentence.text, tuple((event,) for event in events), pairs)
            links = tuple(_link(events[one], events[other], sentence.relations) for one, other in pairs)
            yield Item((example,), {name: links}, f"{source.path.name}, row {row}", PARTS.get(source.role))
        else:
            pairless += 1
    if pairless:
        warn(f"{source.path.name}: sentences with under two words to stand for events are left out ({pairless}).")


def _draw_events(sentence: NewsSentence, dice: random.Random) -> list[Span]:
    """One from each cause and each effect, then any others. A signal, such as "because", is no event."""
    spans = (Span(*match.span()) for match in WORD.finditer(sentence.text))
    words = [word for word in spans if not any(map(word.overlap, sentence.signals))]
    dice.shuffle(words)
    sides = [[word for word in words if word.lies_in(side)] for relation in sentence.relations for side in relation]
    needed = {side[0] for side in sides if side}
    return sorted([*needed, *[word for word in words if word not in needed][: max(0, EVENTS - len(needed))]])


def _link(first: Span, second: Span, relations: tuple[Relation, ...]) -> Link:
    for cause, effect in relations:
        if first.lies_in(cause) and second.lies_in(effect):
            return Link.FORWARD
        if first.lies_in(effect) and second.lies_in(cause):
            return Link.BACKWARD
    return Link.NONE
