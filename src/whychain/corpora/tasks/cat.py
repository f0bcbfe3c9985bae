"""The XML of the CAT annotation tool, in which EventStoryLine and Causal-TimeBank both come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from xml.etree.ElementTree import Element

from whychain.corpora.tasks.items import Item
from whychain.records import Example, Link, Span

Mention = tuple[int, ...]  # token ids, in order


@dataclass(frozen=True)
class Document:
    name: str
    sentences: dict[int, dict[int, str]]  # by sentence number, the words by token id
    mentions: list[Mention]
    causes: set[tuple[Mention, Mention]]  # (cause, effect)
    undirected: set[frozenset[Mention]]

    def link(self, first: Mention, second: Mention) -> Link:
        forward, backward = (first, second) in self.causes, (second, first) in self.causes
        if forward != backward:
            return Link.FORWARD if forward else Link.BACKWARD
        return Link.CAUSAL if forward or frozenset((first, second)) in self.undirected else Link.NONE

    def items(self) -> Iterator[Item]:
        """Each sentence that has two events or more, with all their pairs in text order."""
        for number, words in sorted(self.sentences.items()):
            mentions = sorted(mention for mention in self.mentions if mention[0] in words)
            pairs = tuple(combinations(range(len(mentions)), 2))
            if not pairs:
                continue
            spans, start = {}, 0
            for token, word in words.items():
                spans[token] = Span(start, start + len(word))
                start += len(word) + 1
            events = tuple(_join(spans[token] for token in mention) for mention in mentions)
            example = Example(f"{self.name}/{number}", self.name, " ".join(words.values()), events, pairs)
            links = tuple(self.link(mentions[first], mentions[second]) for first, second in pairs)
            yield Item((example,), {example.id: links}, f"{self.name}, sentence {number}")


def read_tokens(root: Element, id_attribute: str) -> dict[int, dict[int, str]]:
    sentences: dict[int, dict[int, str]] = defaultdict(dict)
    for token in root.iter("token"):
        sentences[int(token.attrib["sentence"])][int(token.attrib[id_attribute])] = token.text or ""
    return dict(sentences)


def read_mention(markable: Element, id_attribute: str) -> Mention:
    return tuple(sorted(int(anchor.attrib[id_attribute]) for anchor in markable.iter("token_anchor")))


def _join(tokens: Iterable[Span]) -> tuple[Span, ...]:
    """One span for each run of neighbouring tokens."""
    spans: list[Span] = []
    for token in tokens:
        if spans and spans[-1].end + 1 == token.start:
            spans[-1] = Span(spans[-1].start, token.end)
        else:
            spans.append(token)
    return tuple(spans)
