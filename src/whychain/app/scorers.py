"""What scores pairs of events: the ready model, or a bundle that the user's pipeline trained."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Protocol

from whychain.app.results import Gates, Step
from whychain.ready.chooser import Chooser, Clauses
from whychain.ready.judges import Judges, is_hopeful
from whychain.ready.knowledge import Knowledge
from whychain.ready.proposals import Candidate, Window
from whychain.ready.store import FILES, read_network
from whychain.ready.transformer import Transformer
from whychain.records import SIMILAR, Evidence


class Verdict(NamedTuple):
    probability: float
    chains: Sequence[Sequence[Step]] = ()
    path: Sequence[Step] = ()
    reversed: bool = False  # the candidate's effect is the cause
    gates: Gates | None = None


class Scorer(Protocol):
    knowledge: Knowledge

    def links(self, windows: Sequence[Window], candidates: Sequence[Sequence[Candidate]]) -> list[list[Verdict]]: ...

    def alternatives(self, questions: Sequence[Sequence[Clauses]]) -> list[list[Verdict]]: ...


class ReadyScorer:
    def __init__(self, transformer: Transformer, knowledge: Knowledge) -> None:
        self._transformer, self.knowledge, self._judges = transformer, knowledge, Judges.read(FILES)

    @cached_property
    def _chooser(self) -> Chooser:
        return read_network(Chooser, self._transformer)

    def links(self, windows: Sequence[Window], candidates: Sequence[Sequence[Candidate]]) -> list[list[Verdict]]:
        pairs = [
            [(window.text[slice(*one.cause)], window.text[slice(*one.effect)]) for one in own]
            for window, own in zip(windows, candidates, strict=True)
        ]
        both = [list(zip(*own, strict=True)) for own in zip(pairs, candidates, strict=True)]
        found = iter(self.knowledge.support([pair for own in both for pair, one in own if is_hopeful(one)]))

        def judged(pair: Clauses, candidate: Candidate) -> Verdict:
            evidence = next(found) if is_hopeful(candidate) else Evidence()
            return _verdict(self._judges.of_link(candidate, evidence), pair, evidence)

        return [[judged(*one) for one in own] for own in both]

    def alternatives(self, questions: Sequence[Sequence[Clauses]]) -> list[list[Verdict]]:
        pairs = [pair for question in questions for pair in question]
        features, found = iter(self._chooser.features(pairs)), iter(self.knowledge.support(pairs))
        verdicts = []
        for question in questions:
            evidence = list(islice(found, len(question)))
            probabilities = self._judges.of_alternatives(list(islice(features, len(question))), evidence)
            verdicts.append(list(map(_verdict, probabilities, question, evidence)))
        return verdicts


def _verdict(probability: float, pair: Clauses, evidence: Evidence) -> Verdict:
    cause, effect = (" ".join(side.split()) for side in pair)
    chains = [
        [
            Step(head, rule.kind, tail, rule.source, rule.sentence, rule.support if rule.kind == SIMILAR else None)
            for head, rule, tail in zip((cause, *events), rules, (*events, effect), strict=True)
        ]
        for events, rules in evidence.forward
    ]
    return Verdict(probability, chains, [Step(*fact) for fact in evidence.path_facts])
