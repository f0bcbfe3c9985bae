"""Each stream reads the sources of its kind, in order, and leaves the others to the other two."""

from collections.abc import Iterator

from whychain.corpora.knowledge.formats import PAIR_READERS, PASSAGE_READERS, TRIPLE_READERS, with_formats
from whychain.corpora.sources import Source
from whychain.records import CausalPair, Passage, Triple

KNOWLEDGE_ROLES = ("", "train")  # a validation or test file never enters a graph

# Small collections in which a repeat comes from overlapping files or a reused item, and is no further evidence.
COUNTED_ONCE = ("atomic", "ecare", "delta-causal", "reco")


def passages(sources: list[Source]) -> Iterator[Passage]:
    for source in _knowledge(sources):
        if source.format in PASSAGE_READERS:
            yield from PASSAGE_READERS[source.format](source)


def causal_pairs(sources: list[Source]) -> Iterator[CausalPair]:
    seen: set[CausalPair] = set()
    for source in _knowledge(sources):
        if source.format in COUNTED_ONCE:
            for pair in PAIR_READERS[source.format](source):
                if pair not in seen:
                    seen.add(pair)
                    yield pair
        elif source.format in PAIR_READERS:
            yield from PAIR_READERS[source.format](source)


def triples(sources: list[Source]) -> Iterator[Triple]:
    for source in _knowledge(sources):
        if source.format in TRIPLE_READERS:
            yield from TRIPLE_READERS[source.format](source)


def _knowledge(sources: list[Source]) -> list[Source]:
    return [source for source in with_formats(sources) if source.role in KNOWLEDGE_ROLES]
