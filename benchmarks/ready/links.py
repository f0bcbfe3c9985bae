"""Links from raw text, at the default threshold, beside the patterns alone."""

from collections.abc import Iterator, Sequence
from statistics import mean

import whychain
from benchmarks.clone import ROOT
from benchmarks.extraction import by_patterns, read_news, score
from benchmarks.ledger import Row, percent
from whychain.corpora.causal_news import NewsSentence, Relation
from whychain.corpora.downloads import fetched
from whychain.corpora.tasks import read_dataset
from whychain.ready.fitting.marked import read_marked
from whychain.ready.proposals import alike
from whychain.records import Link, Span, Split

INPUTS = ROOT / "data/inputs"


def fields(split: Split) -> Iterator[Row]:
    """The likeliest link of a sentence is right if it joins a labelled cause to its effect, in that direction."""
    names, sentences = _written(split)
    found = {"ready": [_relations(own) for own in _identify(sentences)], "patterns": by_patterns(sentences)}
    for reader, field in [*(("ready", name) for name in dict.fromkeys(names)), ("ready", "all"), ("patterns", "all")]:
        own = [one[1:] for one in zip(names, sentences, found[reader], strict=True) if field in (one[0], "all")]
        causal = [(sentence, links) for sentence, links in own if sentence.relations]
        others = [links for sentence, links in own if not sentence.relations]
        right = [
            any(all(map(alike, links[0], gold)) for gold in sentence.relations) for sentence, links in causal if links
        ]
        yield {
            "field": field,
            "reader": reader,
            "causal sentences": str(len(causal)),
            "with a link": percent(len(right), len(causal)),
            "of those, right": percent(sum(right), len(right)),
            "other sentences": str(len(others)),
            "others with a link": percent(sum(map(bool, others)), len(others)),
        }


def corpora(split: Split) -> Iterator[Row]:
    """The news has no validation part: its training part is trained on, and its dev part is the test."""
    sets = [("five fields", _written(split)[1], alike), ("EventStoryLine", _storylines(split), alike)]
    if split == "test":
        sets.append(("Causal News", read_news("dev"), Span.lies_in))
    for name, sentences, fits in sets:
        links = _identify(sentences)
        flat, public = ([link for own in found for link in own] for found in (links, _identify(sentences, "public")))
        ours = {
            "mean probability": percent(mean(link.probability for link in flat)),
            "evidence, starter": percent(mean(link.evidence.from_graph for link in flat)),
            "evidence, public": percent(mean(link.evidence.from_graph for link in public)),
        }
        for reader, found, more in (
            ("ready", [_relations(own) for own in links], ours),
            ("patterns", by_patterns(sentences), dict.fromkeys(ours, "")),
        ):
            shares = {key: value for key, value in score(sentences, found, fits).items() if isinstance(value, float)}
            yield {"data": name, "reader": reader} | {k.replace("_", " "): percent(n) for k, n in shares.items()} | more


def _written(split: Split) -> tuple[list[str], list[NewsSentence]]:
    lines = list(read_marked(INPUTS / f"ready/{split}.txt"))
    return [field for field, _ in lines], [NewsSentence(one.text, one.relations, one.cues) for _, one in lines]


def _storylines(split: Split) -> list[NewsSentence]:
    """The sentences that have a pair of events. The ready model is trained on no topic."""
    with fetched(INPUTS / "esl/eci") as sources:
        dataset = read_dataset("eci", sources, seed=0)
    scored, sentences = {name for fold in dataset.folds[split] for name in fold.score}, []
    for example in (example for example in dataset.examples if example.document in scored):
        spans = [Span(parts[0].start, parts[-1].end) for parts in example.events]
        relations = [
            Relation(spans[second], spans[first]) if label == Link.BACKWARD else Relation(spans[first], spans[second])
            for (first, second), label in zip(example.pairs, dataset.labels[example.id], strict=True)
            if label != Link.NONE
        ]
        sentences.append(NewsSentence(example.text, tuple(relations), ()))
    return sentences


def _identify(sentences: Sequence[NewsSentence], knowledge: str = "starter") -> list[list[whychain.CausalLink]]:
    """Each sentence's links, likeliest first."""
    found: dict[str, list[whychain.CausalLink]] = {f"text {number + 1}": [] for number in range(len(sentences))}
    links = whychain.identify(*(sentence.text for sentence in sentences), knowledge=knowledge)
    for link in sorted(links, key=lambda link: -link.probability):
        found[link.source].append(link)
    return list(found.values())


def _relations(links: Sequence[whychain.CausalLink]) -> list[Relation]:
    return [Relation(*(Span(event.start, event.end) for event in (link.cause, link.effect))) for link in links]
