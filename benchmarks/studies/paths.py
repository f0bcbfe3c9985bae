"""What a relational path says about its pair: the share of linked pairs in EventStoryLine, by the kind of path."""

from collections.abc import Iterator

from benchmarks.ledger import percent
from benchmarks.studies.trial import Trial
from whychain.evidence.store import read_evidence
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.relations import causal_pair, is_vague
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.records import Evidence, Link, Triple

HUB_LINKS = 500


def kinds(evidence: Evidence, concepts: ConceptGraph) -> dict[str, bool]:
    facts, inner = evidence.path_facts, map(concepts.locate, evidence.path[1:-1])
    return {
        "all pairs": True,
        "an ungrounded event": not (evidence.first.grounded and evidence.second.grounded),
        "a path of one link": len(facts) == 1,
        "a path of two links": len(facts) == 2,
        "a longer path": len(facts) > 2,
        "a path through a hub": any(len(concepts.links.neighbours(n)) > HUB_LINKS for n in inner if n is not None),
        "a path with a vague relation": any(is_vague(fact.relation) for fact in facts),
        "a path with a causal relation": any(causal_pair(Triple(*fact)) for fact in facts),
    }


def study(trial: Trial) -> Iterator[dict]:
    trial.run("retrieve@eci", choice="none", eci="esl")
    dataset, concepts = trial.data / "datasets/eci", ConceptGraph.open(trial.data / "concepts")
    (fold,) = read_folds(dataset, "validation")
    evidence, examples, rows = read_evidence(trial.data / "evidence/eci"), read_examples(dataset), {}
    for part, documents in (("validation", fold.score), ("other topics", fold.train)):
        labels = read_labels(dataset, documents)
        pairs = [
            (kinds(found, concepts), label != Link.NONE)
            for example in examples
            if example.id in labels
            for found, label in zip(evidence[example.id], labels[example.id], strict=True)
        ]
        for kind in pairs[0][0]:
            linked = [link for flags, link in pairs if flags[kind]]
            rows.setdefault(kind, {"kind": kind})
            rows[kind] |= {f"{part}: pairs": len(linked), f"{part}: % linked": percent(sum(linked), len(linked))}
    yield from rows.values()
