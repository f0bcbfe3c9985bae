"""Score the pattern extractor against the Causal News Corpus. docs/extraction.md defines the scores."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from whychain.corpora.causal_news import NewsSentence, Relation, read_causal_news
from whychain.corpora.downloads import fetched
from whychain.errors import WhychainError
from whychain.extraction import Extractor
from whychain.records import Passage, Span
from whychain.storage import write_json

ROOT = Path(__file__).resolve().parents[1]
INPUTS = ROOT / "data/inputs/causal-news/eci"
METRICS = ROOT / "metrics/extraction.json"
ROLES = {"train": "train", "dev": "validation"}

Fits = Callable[[Span, Span], bool]  # whether a found event is a labelled one


def take_matches(found: list[Relation], gold: list[Relation], fits: Fits) -> int:
    """Count matches one to one, and remove them from both lists."""
    before = len(found)
    for pair in list(found):
        for relation in gold:
            if fits(pair.cause, relation.cause) and fits(pair.effect, relation.effect):
                found.remove(pair)
                gold.remove(relation)
                break
    return before - len(found)


def score(
    sentences: list[NewsSentence], predictions: list[list[Relation]], fits: Fits = Span.lies_in
) -> dict[str, float]:
    counts: Counter[str] = Counter()
    for sentence, predicted in zip(sentences, predictions, strict=True):
        found, gold = list(predicted), list(sentence.relations)
        counts["sentences"] += 1
        counts["causal_sentences"] += bool(gold)
        counts["sentences_with_a_pair"] += bool(found)
        counts["causal_sentences_with_a_pair"] += bool(gold and found)
        counts["gold_pairs"] += len(gold)
        counts["extracted_pairs"] += len(found)
        counts["matched_pairs"] += take_matches(found, gold, fits)
        counts["reversed_pairs"] += take_matches([Relation(effect, cause) for cause, effect in found], gold, fits)
    hits, matched = counts["causal_sentences_with_a_pair"], counts["matched_pairs"]
    fractions = {
        "sentence_precision": (hits, counts["sentences_with_a_pair"]),
        "sentence_recall": (hits, counts["causal_sentences"]),
        "pair_precision": (matched, counts["extracted_pairs"]),
        "pair_recall": (matched, counts["gold_pairs"]),
        "direction_accuracy": (matched, matched + counts["reversed_pairs"]),
    }
    return {name: round(part / max(whole, 1), 4) for name, (part, whole) in fractions.items()} | dict(counts)


def read_news(split: str) -> list[NewsSentence]:
    with fetched(INPUTS) as sources:
        (source,) = (source for source in sources if source.role == ROLES[split])
        return read_causal_news(source.path)


def by_patterns(sentences: list[NewsSentence]) -> list[list[Relation]]:
    extractor = Extractor()
    return [
        [Relation(found.cause, found.effect) for found in extractor.locate(Passage(sentence.text, "the sentence"))]
        for sentence in sentences
    ]


def measure(split: str) -> dict[str, float]:
    sentences = read_news(split)
    return score(sentences, by_patterns(sentences))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=ROLES, default="dev", help="dev is also written to metrics/extraction.json")
    split = parser.parse_args().split
    try:
        scores = measure(split)
    except WhychainError as error:
        sys.exit(f"error: {error}")
    print(json.dumps(scores, indent=2))
    if split == "dev":
        write_json(METRICS, scores)


if __name__ == "__main__":
    main()
