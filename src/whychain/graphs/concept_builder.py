"""Build the concept graph: terms merged by their keys, and facts ranked by strength."""

from array import array
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from whychain.graphs.adjacency import Adjacency, run_starts
from whychain.graphs.arrays import save_array, write_strings
from whychain.graphs.provenance import write_provenance
from whychain.graphs.relations import causal_pair, is_negated, is_vague
from whychain.graphs.terms import concept_key
from whychain.records import CAUSAL_PAIRS, CausalPair, Triple
from whychain.storage import write_artifact, write_rows

KIND = "concept graph"
CAUSAL_PAIRS_FILE = "causal_pairs.parquet"


class _Assertions:
    """Triples as numbers: each string is replaced by its place among the distinct terms, relations or sources."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        terms: dict[str, int] = {}
        relations: dict[str, int] = {}
        sources: dict[str, int] = {}
        numbers, weights = array("i"), array("d")
        self.causal: list[CausalPair] = []
        self.negated = 0
        for triple in triples:
            if is_negated(triple.relation):
                self.negated += 1
                continue
            numbers.append(terms.setdefault(triple.head, len(terms)))
            numbers.append(relations.setdefault(triple.relation, len(relations)))
            numbers.append(terms.setdefault(triple.tail, len(terms)))
            numbers.append(sources.setdefault(triple.source, len(sources)))
            weights.append(triple.weight)
            if pair := causal_pair(triple):
                self.causal.append(pair)
        self.term_names, self.relation_names, self.source_names = list(terms), list(relations), list(sources)
        self.heads, self.relations, self.tails, self.sources = np.asarray(numbers).reshape(-1, 4).T
        self.weights = np.asarray(weights)


def build_concept_graph(triples: Iterable[Triple], folder: Path) -> dict[str, int | float]:
    """Write the graph of these triples, and return its statistics."""
    read = _Assertions(triples)
    term_keys = [concept_key(term) for term in read.term_names]
    keys, key_of_term = _rank(term_keys)
    relations, relation_ranks = _rank(read.relation_names)
    heads, tails = key_of_term[read.heads], key_of_term[read.tails]
    blank = np.array([not key for key in keys], bool)
    wordless = blank[heads] | blank[tails]
    kept = ~wordless & (heads != tails)
    used, ends = np.unique(np.stack([heads[kept], tails[kept]]), return_inverse=True)
    keys = [keys[key] for key in used.tolist()]
    rows = np.stack([ends[0], relation_ranks[read.relations[kept]], ends[1]], axis=1)
    facts, fact_of_row = _rank_facts(rows, read.weights[kept], relations)
    links, link_facts = _link(facts, len(keys))
    names = _names(read, term_keys)
    statistics: dict[str, int | float] = {
        "triples_read": len(kept) + read.negated,
        "negated": read.negated,
        "triples_without_words": int(wordless.sum()),
        "self_loops": int((~wordless & ~kept).sum()),
        "triples": len(rows),
        "concepts": len(keys),
        "facts": len(facts),
        "links": len(link_facts) // 2,
        "relations": len(relations),
        "causal_pairs": len(read.causal),
        "max_degree": int(links.degrees().max(initial=0)),
        "max_words": max((key.count(" ") + 1 for key in keys), default=0),
    }
    with write_artifact(folder, KIND, statistics) as draft:
        for column, texts in {"keys": keys, "names": [names[key] for key in keys], "relations": relations}.items():
            with write_strings(draft, column) as extend:
                extend(texts)
        links.save(draft, "links")
        save_array(draft, "link_facts", link_facts, "<i4")
        save_array(draft, "facts", facts, "<i4")
        write_provenance(draft, fact_of_row, read.sources[kept], read.source_names)
        write_rows(draft / CAUSAL_PAIRS_FILE, [pair._asdict() for pair in sorted(read.causal)], CAUSAL_PAIRS)
    return statistics


def _rank(texts: list[str]) -> tuple[list[str], np.ndarray]:
    """The distinct texts, sorted, and the place of each given text among them."""
    places = {text: place for place, text in enumerate(sorted(set(texts)))}
    return list(places), np.array([places[text] for text in texts], np.int32)


def _names(read: _Assertions, term_keys: list[str]) -> dict[str, str]:
    """Each key's most frequent term, and the shortest among equals."""
    uses = np.bincount(np.concatenate([read.heads, read.tails]), minlength=len(term_keys)).tolist()
    best: dict[str, tuple[int, int, str]] = {}
    for key, term, count in zip(term_keys, read.term_names, uses, strict=True):
        rank = (-count, len(term), term)
        best[key] = min(rank, best.get(key, rank))
    return {key: " ".join(term.replace("_", " ").split()) for key, (_, _, term) in best.items()}


def _rank_facts(rows: np.ndarray, weights: np.ndarray, relations: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows (head, relation, tail), strongest first, and the place of each given row among them.

    Informative relations come before vague ones, then a higher summed weight, then better-known concepts.
    """
    order = np.lexsort((weights, *rows.T[::-1]))
    starts = np.logical_or.reduce([run_starts(column) for column in rows[order].T])
    facts, groups = rows[order[starts]], np.cumsum(starts) - 1
    heads, kinds, tails = facts.T
    vague = np.array([is_vague(relation) for relation in relations], bool)
    degrees = np.bincount(np.concatenate([heads, tails]))
    ranking = np.lexsort((-degrees[heads] * degrees[tails], -np.bincount(groups, weights[order]), vague[kinds]))
    places = np.empty(len(rows), np.int64)
    places[order] = np.argsort(ranking)[groups]
    return facts[ranking], places


def _link(facts: np.ndarray, size: int) -> tuple[Adjacency, np.ndarray]:
    """The undirected graph of the facts, and the first fact behind each of its edges."""
    origins, targets = facts[:, [0, 2]].ravel(), facts[:, [2, 0]].ravel()
    _, first = np.unique(origins.astype(np.int64) << 32 | targets, return_index=True)
    return Adjacency.from_edges(origins, targets, size), first // 2
