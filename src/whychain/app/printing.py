"""Results in words, for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from whychain.app.causal_map import one_line
from whychain.app.results import CausalLink, Choice, Evidence
from whychain.explanations import gates_line
from whychain.records import SIMILAR


@dataclass
class Tally:
    knowledge: str
    links: int = 0
    from_graph: int = 0
    skipped: int = 0  # lines

    def add(self, links: Sequence[CausalLink]) -> None:
        self.links += len(links)
        self.from_graph += sum(link.evidence.from_graph for link in links)

    def __str__(self) -> str:
        found = "No links were found."
        if self.links:
            share = f"{self.from_graph:,} ({self.from_graph / self.links:.0%})"
            found = f"{counted(self.links, 'link')}, {share} with graph evidence."
        skipped = f" Not read: {counted(self.skipped, 'line')} of headings, tables or code." if self.skipped else ""
        return f"{found} Knowledge: {self.knowledge}.{skipped}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def link_lines(links: Sequence[CausalLink]) -> Iterator[str]:
    """The links of one sentence."""
    yield f'{one_line(links[0].document)}: "{one_line(max((link.sentence for link in links), key=len))}"'
    for link in links:
        cues = " ... ".join(map(one_line, link.evidence.cues))
        notes = f'{link.probability:.2f}{", hedged" * link.hedged}, cue "{cues}"'
        yield f"  {one_line(link.cause.text)} -> {one_line(link.effect.text)}  [{notes}]"
        yield from _evidence_lines(link.evidence)
    yield ""


def choice_lines(choice: Choice) -> Iterator[str]:
    yield f'The {choice.ask} of "{one_line(choice.premise)}"'
    for number, alternative in enumerate(choice.alternatives):
        yield f"{'*' if number == choice.choice else ' '} {one_line(alternative)}  [{choice.probabilities[number]:.2f}]"
        yield from _evidence_lines(choice.evidence[number])
    yield ""


def _evidence_lines(evidence: Evidence) -> Iterator[str]:
    for chain in evidence.chains[:1]:
        yield f"    chain: {one_line(chain[0].head)}"
        for step in chain:
            arrow, source = ("~~", "similar") if step.relation == SIMILAR else ("=>", step.source)
            yield f"      {arrow} {one_line(step.tail)}  [{one_line(source)}]"
    for step in evidence.path:
        yield "    " + one_line(f"path: {step.head} -{step.relation}-> {step.tail} [{step.source}]")
    if evidence.gates:
        yield f"    {gates_line(asdict(evidence.gates))}"
    if evidence.note:
        yield f"    {evidence.note}"
