"""Run the extractor over a whole corpus, in chunks that an interruption does not lose."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stderr
from functools import cache, partial
from pathlib import Path

from whychain.chunks.batching import batched
from whychain.chunks.engines import Engine
from whychain.chunks.memo import memoized
from whychain.chunks.resume import fingerprint
from whychain.config import Language
from whychain.extraction.chinese import ChineseExtractor
from whychain.extraction.extractor import Extractor
from whychain.progress import track
from whychain.records import CausalPair, Passage

PASSAGES_PER_CHUNK = 2000


def extract_corpus(passages: Iterable[Passage], engine: Engine, language: Language = "en") -> Iterator[CausalPair]:
    chunks = batched(map(json.dumps, passages), PASSAGES_PER_CHUNK)
    results = memoized(
        partial(_extract, language), f"pairs-{fingerprint(language, Path(__file__).parent)}", chunks, engine
    )
    for result in track((result for chunk in results for result in chunk), "Extracting", unit="passage"):
        pairs, warnings = json.loads(result)
        sys.stderr.write(warnings)
        yield from map(CausalPair._make, pairs)


@cache
def _extractor(language: Language) -> Extractor | ChineseExtractor:
    return ChineseExtractor() if language == "zh" else Extractor()


def _extract(language: Language, passages: Sequence[str]) -> list[bytes]:
    """A passage's warnings are part of its result, so that they are seen whenever and wherever it was worked on."""
    extractor, results = _extractor(language), []
    for passage in passages:
        with redirect_stderr(io.StringIO()) as warnings:
            pairs = extractor([Passage(*json.loads(passage))])
        results.append(json.dumps([pairs, warnings.getvalue()]).encode())
    return results
