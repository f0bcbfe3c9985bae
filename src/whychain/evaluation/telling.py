"""A prediction and its evidence in words. A row is one of the predictions' table, as a dict."""

from collections.abc import Iterator, Sequence
from typing import Any

from whychain.explanations import DIRECT, gates_line
from whychain.records import GENERATED, SIMILAR, Link, TaskName

Row = dict[str, Any]
FACTS_SHOWN = 4


def has_evidence(row: Row) -> bool:
    """Whether the explanation has a retrieved chain or a path."""
    explanation = row["explanation"]
    return bool(explanation["path_facts"] or any(len(chain["rules"]) > 1 for chain in _chains(row)))


def pick(rows: Sequence[Row]) -> Row:
    """The likeliest link among those with evidence, or among all. Its label plays no part."""
    return max(rows, key=lambda row: (row["predicted"] != Link.NONE, has_evidence(row), row["probability"]))


def cause_and_effect(row: Row) -> tuple[str, str]:
    return (row["second"], row["first"]) if _backward(row) else (row["first"], row["second"])


def tell(row: Row, task: TaskName) -> Iterator[str]:
    cause, effect = cause_and_effect(row)
    if task == "eci":
        yield f'In "{row["text"]}"'
    verb = "does not cause" if row["predicted"] == Link.NONE else "causes"
    right = row["label"] == row["predicted"] or (row["label"] == Link.CAUSAL and row["predicted"] != Link.NONE)
    verdict = "no label" if row["label"] is None else "the label agrees" if right else "the label disagrees"
    yield f'"{cause}" {verb} "{effect}" (probability of a link {row["probability"]:.2f}; {verdict})'
    yield from evidence_lines(row)


def evidence_lines(row: Row) -> Iterator[str]:
    cause, _ = cause_and_effect(row)
    for chain in _chains(row):
        if chain["rules"][0]["kind"] == DIRECT and chain["strength"] is not None:
            yield f"  direct rule, strength {chain['strength']:.2f}"
    for chain in [chain for chain in _chains(row) if len(chain["rules"]) > 1][:1]:
        weighed = chain["strength"] is not None
        yield f"  chain, strength {chain['strength']:.2f}: {cause}" if weighed else f"  chain: {cause}"
        for rule in chain["rules"]:
            arrow, source = ("~~", "similar") if rule["kind"] == SIMILAR else ("=>", rule["source"])
            strength = f"{rule['strength']:.2f}, " if weighed else ""
            yield f"    {arrow} {rule['effect']}  [{strength}{source}]"
            if rule["sentence"]:
                yield f'         "{rule["sentence"]}"'
    explanation = row["explanation"]
    for fact in explanation["path_facts"]:
        yield f"  path: {_fact(fact)}"
    if explanation["path_facts"] and explanation["structure"]:
        yield f"  induced edges: {strongest_edges(explanation['nodes'], explanation['structure'])}"
    facts = explanation["facts"]
    for fact in facts[:: max(1, len(facts) // FACTS_SHOWN)][:FACTS_SHOWN]:
        yield f"  fact: {_fact(fact)}"
    if len(facts) > FACTS_SHOWN:
        yield f"  and {len(facts) - FACTS_SHOWN} more facts"
    if explanation["gates"]:
        yield f"  {gates_line(explanation['gates'])}"
    if not facts and not has_evidence(row):
        yield "  no outside knowledge was used"


def strongest_edges(nodes: Sequence[str], structure: Sequence[Sequence[float]]) -> str:
    """As many as a tree over the nodes has."""
    edges = [(weight, one, other) for one, row in enumerate(structure) for other, weight in enumerate(row)]
    strongest = sorted((edge for edge in edges if edge[1] != edge[2]), key=lambda edge: -edge[0])[: len(nodes) - 1]
    return ", ".join(f"{nodes[one]} > {nodes[other]} {weight:.2f}" for weight, one, other in strongest)


def _backward(row: Row) -> bool:
    return row["backward"] > row["forward"]


def _chains(row: Row) -> list[Row]:
    """Those that run the way the prediction points, strongest first."""
    return [chain for chain in row["explanation"]["chains"] if chain["backward"] == _backward(row)]


def _fact(fact: Row) -> str:
    source = "generated" if fact["source"] == GENERATED else fact["source"]
    return f"{fact['head']} -{fact['relation']}-> {fact['tail']}  [{source}]"
