"""Training and prediction on EventStoryLine."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch

from benchmarks.speed.plain_loop import PlainClassifier
from benchmarks.speed.timing import REPEATS, Rates, agreed, race
from benchmarks.speed.workload import Workload
from whychain.models.settings import MODEL_SETTINGS, EncoderSettings
from whychain.neural.hardware import best_device
from whychain.records import Evidence, Example
from whychain.training import predict as prediction
from whychain.training.data import TaskData, freeze_vectors
from whychain.training.loop import Epoch, fit, new_model
from whychain.training.settings import EciSchedule, Recipe, TrainingSettings
from whychain.training.tasks import task_of

MATRIX = 2048
PRODUCTS = 10


@dataclass
class Ours:
    """One epoch of the pipeline's own training, with the pipeline's own settings."""

    workload: Workload
    name: str
    sentences: list[Example]
    encoder: str = "minilm"
    evidence: Mapping[str, Sequence[Evidence]] | None = None

    def __post_init__(self) -> None:
        params = self.workload.params
        self.recipe = Recipe(
            task="eci",
            model=MODEL_SETTINGS[self.name](**params["models"][self.name]),
            encoder=EncoderSettings(**params["encoders"][self.encoder]),
            schedule=EciSchedule(**params["eci_sets"]["esl"] | {"epochs": 1}),
            training=TrainingSettings(**params["training"]),
            seed=0,
        )
        self.model = new_model(self.recipe).to(best_device())
        evidence = self.evidence or {example.id: [Evidence()] * len(example.pairs) for example in self.sentences}
        vectors = freeze_vectors(self.model, evidence, self.recipe.encoder.name)
        self.data = TaskData(self.sentences, evidence, vectors, self.workload.labels(self.sentences))
        self.pairs = sum(len(example.pairs) for example in self.sentences)
        self.curve: list[Epoch] = []

    def fit(self) -> None:
        self.curve += fit(self.model, self.recipe, self.data, self.sentences)

    def probabilities(self) -> torch.Tensor:
        found = prediction.predict(self.model, task_of(self.recipe.schedule), self.data, self.sentences)
        return torch.tensor([(one.forward, one.backward) for one in found])

    def plain(self) -> PlainClassifier:
        return PlainClassifier(self.recipe.encoder.name, copy.deepcopy(self.model.classify)).to(best_device())

    def compare(self, ours: torch.Tensor, baseline: torch.Tensor) -> str:
        gap = float((ours - baseline).abs().max())
        changed = int(((ours.sum(1) >= 0.5) != (baseline.sum(1) >= 0.5)).sum())
        finding = f"probabilities within {gap:.0e}; {changed} of {self.pairs} decisions differ"
        return agreed(gap < (0.05 if self.model.encoder.bf16 else 1e-4), finding)

    def learnt(self) -> str:
        first, last = self.curve[0].train_loss, self.curve[-1].train_loss
        return agreed(last < first, f"the loss of {self.name} fell from {first:.2f} to {last:.2f}")


def train(workload: Workload) -> Rates:
    model = Ours(workload, "bert", workload.sentences(64))
    plain = model.plain()
    same = model.compare(model.probabilities(), plain.probabilities(model.sentences))
    ours, baseline = race(model.fit, lambda: plain.fit(model.sentences, model.data.labels))
    return Rates(model.pairs / ours.seconds, model.pairs / baseline.seconds, "pairs/s", f"before training, {same}")


def predict(workload: Workload) -> Rates:
    model = Ours(workload, "bert", workload.sentences(192))
    plain = model.plain()
    ours, baseline = race(model.probabilities, lambda: plain.probabilities(model.sentences))
    same = model.compare(ours.result, baseline.result)
    return Rates(model.pairs / ours.seconds, model.pairs / baseline.seconds, "pairs/s", same)


def train_lsin(workload: Workload) -> Rates:
    sentences = workload.sentences(128)
    lsin, bert = (
        Ours(workload, "lsin", sentences, evidence=workload.evidence(sentences)),
        Ours(workload, "bert", sentences),
    )
    ours, baseline = race(lsin.fit, bert.fit)
    finding = f"{lsin.learnt()}; {bert.learnt()}"
    return Rates(len(sentences) / ours.seconds, len(sentences) / baseline.seconds, "sentences/s", finding)


def flops(workload: Workload) -> Rates:
    """Six operations per weight of a linear layer and token through it. Attention and the optimiser earn nothing."""
    model = Ours(workload, "bert", workload.sentences(64), "bert-base")
    encoder = model.model.encoder
    products: list[int] = []
    for layer in encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_hook(lambda layer, _, outputs: products.append(outputs.numel() * layer.in_features))
    matrix = torch.randn(MATRIX, MATRIX, device=best_device(), dtype=torch.bfloat16 if encoder.bf16 else torch.float32)
    ours, baseline = race(model.fit, lambda: [float((matrix @ matrix)[0, 0]) for _ in range(PRODUCTS)])
    work, peak = 6 * sum(products) / REPEATS / 1e9, 2 * MATRIX**3 * PRODUCTS / 1e9
    return Rates(work / ours.seconds, peak / baseline.seconds, "GFLOP/s", model.learnt())
