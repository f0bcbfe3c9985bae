"""The two sentences of LSIN's Table 6, scored by `bert` and `lsin`."""

from collections.abc import Iterator

from benchmarks.studies.trial import Trial
from whychain.comet.store import read_facts
from whychain.evaluation.telling import strongest_edges
from whychain.evidence.retriever import Retriever
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.records import Example, Span
from whychain.training.bundles import read_bundle
from whychain.training.data import TaskData, freeze_vectors
from whychain.training.predict import predict

CASES = (
    ("Indonesia earthquake : over 200 injured in Aceh province", "earthquake", "injured"),
    ("The fights erupted in Flatbush, and 46 were arrested at Wednesday", "fights", "arrested"),
)
FOLD = 3  # the sentences retell topics 37 and 19, on neither of which this fold trains


def example_of(text: str, *mentions: str) -> Example:
    events = tuple((Span(text.index(mention), text.index(mention) + len(mention)),) for mention in mentions)
    return Example(text, text, text, events, ((0, 1),))


def study(trial: Trial) -> Iterator[dict]:
    examples, found = [example_of(*case) for case in CASES], {}
    for name in ("bert", "lsin"):
        params = trial.run("evaluate@eci", choice="none", eci="esl", model=name, only_fold=FOLD)
        evidence = Retriever(
            EventGraph.open(trial.data / "events"),
            ConceptGraph.open(trial.data / "concepts"),
            lambda texts, _: [[]] * len(texts),  # neither model reads chains
            read_facts(trial.data / "generated/eci"),
            RetrievalSettings(**params["retrieval"]),
        ).retrieve(examples, "eci")
        model, task, encoder = read_bundle(trial.data / "bundles/eci")
        data = TaskData(examples, evidence, freeze_vectors(model, evidence, encoder), {})
        found[name] = predict(model, task, data, examples)
    for number, (text, first, second) in enumerate(CASES):
        explanation = found["lsin"][number].explanation
        yield {
            "sentence": text.replace(first, f"**{first}**").replace(second, f"**{second}**"),
            **{name: f"{rows[number].forward + rows[number].backward:.2f}" for name, rows in found.items()},
            "path": ", ".join(explanation.nodes),
            "induced edges": strongest_edges(explanation.nodes, explanation.structure),
        }
