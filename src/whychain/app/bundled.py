"""Score with a bundle, through the retrieval and the model code that trained it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from whychain.app.results import Gates, Step
from whychain.app.scorers import Verdict
from whychain.comet.store import read_facts
from whychain.explanations import DIRECT, Prediction
from whychain.ready.chooser import Clauses
from whychain.ready.knowledge import Knowledge
from whychain.ready.proposals import Candidate, Window
from whychain.records import Example
from whychain.training.bundles import read_bundle, read_retrieval
from whychain.training.data import TaskData, freeze_vectors
from whychain.training.predict import predict


class BundleScorer:
    """COMET is not run. Its facts are those that the project generated for the task's own mentions."""

    def __init__(self, folder: Path, knowledge: Knowledge) -> None:
        self.knowledge, self._bundle, self._settings = knowledge, read_bundle(folder), read_retrieval(folder)
        self._task = self._bundle.model.encoder.task
        generated = knowledge.folder and knowledge.folder / "generated" / self._task
        self._generated = read_facts(generated) if generated and generated.is_dir() else {}

    def links(self, windows: Sequence[Window], candidates: Sequence[Sequence[Candidate]]) -> list[list[Verdict]]:
        examples = []
        for number, (window, own) in enumerate(zip(windows, candidates, strict=True)):
            events = sorted({event for one in own for event in one[:2]})
            pairs = tuple((events.index(min(one[:2])), events.index(max(one[:2]))) for one in own)
            if pairs:
                examples.append(Example(str(number), str(number), window.text, tuple((one,) for one in events), pairs))
        predictions = iter(self._predict(examples))
        return [[_verdict(next(predictions), one.cause > one.effect) for one in own] for own in candidates]

    def alternatives(self, questions: Sequence[Sequence[Clauses]]) -> list[list[Verdict]]:
        examples = [
            Example.of_clauses(f"{number}/{place}", str(number), *pair)
            for number, question in enumerate(questions)
            for place, pair in enumerate(question)
        ]
        predictions = iter(self._predict(examples))
        return [[_verdict(one, False) for one in islice(predictions, len(question))] for question in questions]

    def _predict(self, examples: Sequence[Example]) -> list[Prediction]:
        model, task, encoder = self._bundle
        evidence = self.knowledge.retrieve(examples, self._task, self._settings, self._generated)
        return predict(
            model, task, TaskData(examples, evidence, freeze_vectors(model, evidence, encoder), {}), examples
        )


def _verdict(prediction: Prediction, proposed_backward: bool) -> Verdict:
    """As in the pipeline's scores, a link's probability is that of either direction."""
    backward = prediction.backward > prediction.forward
    chains = [
        [Step(rule.cause, rule.kind, rule.effect, rule.source, rule.sentence, rule.strength) for rule in chain.rules]
        for chain in prediction.explanation.chains
        if chain.backward == backward and chain.rules[0].kind != DIRECT
    ]
    path = [Step(*fact) for fact in prediction.explanation.path_facts]
    gates = Gates(*found) if (found := prediction.explanation.gates) else None
    return Verdict(prediction.forward + prediction.backward, chains, path, backward != proposed_backward, gates)
