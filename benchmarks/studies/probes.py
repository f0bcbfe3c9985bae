"""Probes of a model trained on COPA dev, on the test questions: the attack, and the faithfulness of explanations."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.ledger import percent
from benchmarks.studies.trial import COPA, Trial
from whychain import metrics
from whychain.errors import WhychainError
from whychain.evaluation import faithfulness as faithful
from whychain.evaluation.attack import attack as attack_pairs
from whychain.evaluation.scoring import read_predictions
from whychain.evidence.store import read_evidence
from whychain.graphs.events import EventGraph
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.records import CAUSES, Example
from whychain.training.bundles import Bundle, read_bundle
from whychain.training.data import TaskData, freeze_vectors

STRENGTHS = (0, 0.01, 0.02, 0.05, 0.1)
EDGES = 1000


def _trained(trial: Trial) -> tuple[str, Bundle, TaskData, list[Example]]:
    """The model's name and bundle, its data, and the labelled questions that it was scored on."""
    params = trial.run("evaluate@choice", **COPA)
    dataset, settings = trial.data / "datasets/choice", params["models"][params["model"]]
    fold, *others = read_folds(dataset, params["split"])
    if others:
        raise WhychainError("After cross-validation the bundle has seen every question. Choose a split with one fold.")
    bundle, evidence = read_bundle(trial.data / "bundles/choice"), read_evidence(trial.data / "evidence/choice")
    vectors = freeze_vectors(bundle.model, evidence, bundle.encoder)
    data = TaskData(read_examples(dataset), evidence, vectors, read_labels(dataset, fold.score))
    parts = params["model"], settings.get("reasoner"), params["encoder"], params["pretrain"] and "pre-trained"
    name = " ".join(filter(None, parts))
    return name, bundle, data, [example for example in data.select(fold.score) if data.labels[example.id]]


def attack(trial: Trial) -> Iterator[dict]:
    name, bundle, data, examples = _trained(trial)
    attacked = attack_pairs(bundle.model, bundle.task, data, examples, STRENGTHS)
    for strength, pairs in zip(STRENGTHS, attacked, strict=True):
        accuracy = metrics.pooled(metrics.count(pairs), "choice")["accuracy"]
        yield {"strength": strength, "model": name, "accuracy": percent(accuracy, 1)}


def faithfulness(trial: Trial) -> Iterator[dict]:
    name, bundle, data, examples = _trained(trial)
    if not name.startswith("excar") or "concat" in name:
        raise WhychainError(f"{name} gives its rules no strengths. Choose excar, with another reasoner than concat.")
    falls = faithful.chain_removals(bundle.model, data, examples, seed=0)
    edges = faithful.held_out_edges(EventGraph.open(trial.data / "events"), data, EDGES, seed=0)
    yield {
        "model": name,
        "pairs": len(falls),
        "change without the top chain": f"{abs(falls[:, 0]).mean():.3f}",
        "without another": f"{abs(falls[:, 1]).mean():.3f}",
        "top chain moves it more": percent((abs(falls[:, 0]) > abs(falls[:, 1])).sum(), len(falls)),
        "edges stronger than reversed": percent(faithful.direction_accuracy(bundle.model, data, edges), 1),
    }


def antecedent(trial: Trial) -> Iterator[dict]:
    """The edge whose strength differs most between two chains, with the event before it in each."""
    trial.run("evaluate@choice", **COPA)
    uses = defaultdict(list)
    for explanation in read_predictions(trial.data / "predictions/choice")["explanation"].to_pylist():
        for chain in explanation["chains"]:
            for before, rule in zip(chain["rules"], chain["rules"][1:], strict=False):
                if rule["kind"] == CAUSES and before["kind"] == CAUSES:
                    uses[rule["cause"], rule["effect"]].append((rule["strength"], before["cause"]))
    varied = {rule: (min(found), max(found)) for rule, found in uses.items() if min(found)[1] != max(found)[1]}
    if not varied:
        raise WhychainError("No edge was read after two different events.")
    rule = max(varied, key=lambda rule: varied[rule][1][0] - varied[rule][0][0])
    for strength, before in varied[rule]:
        yield {"after": before, "rule": " => ".join(rule), "strength": f"{strength:.2f}"}
