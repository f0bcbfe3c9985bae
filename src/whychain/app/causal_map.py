"""Links from many documents as one graph, in which like events are one node."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from whychain.app.merging import merge_key
from whychain.app.results import CausalLink, Event


class Edge(NamedTuple):
    cause: str
    effect: str
    links: list[CausalLink]  # likeliest first

    def summary(self) -> dict[str, float | int | bool | str]:
        """An edge is as likely as its likeliest link, and hedged unless some sentence states it outright."""
        documents = list(dict.fromkeys(link.document for link in self.links))
        return {
            "probability": self.links[0].probability,
            "hedged": all(link.hedged for link in self.links),
            "links": len(self.links),
            "hedged_links": sum(link.hedged for link in self.links),
            "documents": len(documents),
            "sources": "\n".join(map(one_line, documents)),
            "sentences": "\n".join(dict.fromkeys(one_line(link.sentence) for link in self.links)),
        }


class CausalMap:
    """A node is named by its commonest wording."""

    def __init__(self, links: Iterable[CausalLink]) -> None:
        wordings: dict[object, Counter[str]] = defaultdict(Counter)
        joined = defaultdict(list)

        def key(link: CausalLink, event: Event) -> object:
            found = merge_key(event.text) or (link.document, event.start)
            wordings[found][one_line(event.text)] += 1
            return found

        for link in links:
            joined[key(link, link.cause), key(link, link.effect)].append(link)
        names, taken = {}, Counter[str]()
        for found, counts in wordings.items():
            name = max(counts, key=lambda wording: (counts[wording], -len(wording)))
            taken[name] += 1
            names[found] = name if taken[name] == 1 else f"{name} ({taken[name]})"
        self.wordings = {names[found]: dict(counts.most_common()) for found, counts in wordings.items()}
        self.edges = [
            Edge(names[cause], names[effect], sorted(own, key=lambda link: -link.probability))
            for (cause, effect), own in joined.items()
        ]

    def merged(self) -> dict[str, dict[str, int]]:
        """The nodes that have more than one wording, with the count of each."""
        return {name: counts for name, counts in self.wordings.items() if len(counts) > 1}

    def graph(self) -> nx.DiGraph:
        graph = nx.DiGraph()
        graph.add_nodes_from((name, {"label": name, "wordings": "\n".join(own)}) for name, own in self.wordings.items())
        graph.add_edges_from((edge.cause, edge.effect, edge.summary()) for edge in self.edges)
        return graph


def one_line(text: str) -> str:
    """Without control characters either, which XML cannot hold and a terminal would obey."""
    return " ".join(
        "".join(" " if c < " " or "\x7f" <= c <= "\x9f" or c in "\ufffe\uffff" else c for c in text).split()
    )
