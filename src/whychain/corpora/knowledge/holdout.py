"""The triples that COMET is trained on, and those held out to measure it."""

import hashlib
import heapq
import math
from collections.abc import Iterable

from whychain.corpora.knowledge.formats import TRIPLE_READERS, with_formats
from whychain.corpora.knowledge.streams import triples
from whychain.corpora.sources import Source
from whychain.progress import warn
from whychain.records import Triple

HELD_OUT_SHARE = 0.05
MOST_HELD_OUT = 1_200
MOST_TRIPLES = 500_000

# Lemmas without stop words, and a single relation: worth learning to generate only when there is nothing else.
LAST_RESORT = ("conceptnet4", "relatedto")


def comet_triples(sources: list[Source], seed: int = 0, limit: int = MOST_TRIPLES) -> tuple[list[Triple], list[Triple]]:
    """Training and held-out triples, with no repeat and none in both, in an order set by the seed alone.

    The held-out triples are the validation files' if there are any, and otherwise a share of the rest.
    Of more than `limit` triples, a sample of that size is taken in one pass.
    """
    sources = [source for source in with_formats(sources) if source.format in TRIPLE_READERS]
    sources = [source for source in sources if source.format not in LAST_RESORT] or sources
    validation = (source for source in sources if source.role == "validation")
    held_out = _sample(
        (triple for source in validation for triple in TRIPLE_READERS[source.format](source)), seed, limit
    )
    unseen = {_key(triple) for triple in held_out}
    training = _sample((triple for triple in triples(sources) if _key(triple) not in unseen), seed, limit)
    if held_out or len(training) < 2:
        return training, held_out
    count = min(MOST_HELD_OUT, math.ceil(HELD_OUT_SHARE * len(training)))
    return training[count:], training[:count]


def _key(triple: Triple) -> str:
    return "\t".join(triple[:3]).casefold()


def _sample(stream: Iterable[Triple], seed: int, limit: int) -> list[Triple]:
    """The distinct triples with the highest hashes, highest first."""
    kept: dict[bytes, Triple] = {}
    heap: list[bytes] = []
    sampled = False
    for triple in stream:
        rank = hashlib.blake2b(f"{seed}\t{_key(triple)}".encode(), digest_size=12).digest()
        if rank in kept:
            continue
        kept[rank] = triple
        heapq.heappush(heap, rank)
        if len(heap) > limit:
            del kept[heapq.heappop(heap)]
            sampled = True
    if sampled:
        warn(f"there are more than {limit:,} concept triples, so COMET uses a seeded sample of that many.")
    return [kept[rank] for rank in sorted(kept, reverse=True)]
