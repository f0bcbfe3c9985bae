"""How long a concept's frozen vector is beside an event's vector in context, with which it shares a graph."""

from collections.abc import Iterator

import torch
from transformers import AutoModel

from benchmarks.studies.trial import Trial
from whychain.evidence.store import read_evidence
from whychain.models.encoder import Encoder
from whychain.neural.embedder import Embedder
from whychain.neural.hub import load_pretrained
from whychain.prepared import read_examples, read_folds


@torch.inference_mode()
def study(trial: Trial) -> Iterator[dict]:
    """On EventStoryLine's validation topics, before any training."""
    params = trial.run("retrieve@eci", choice="none", eci="esl")
    dataset, evidence = trial.data / "datasets/eci", read_evidence(trial.data / "evidence/eci")
    (fold,) = read_folds(dataset, "validation")
    examples = [example for example in read_examples(dataset) if example.document in fold.score]
    concepts = sorted({name for example in examples for pair in evidence[example.id] for name in pair.path[1:-1]})
    for key in ("minilm", "bert-base"):
        name = params["encoders"][key]["name"]
        events = Encoder(*load_pretrained(name, AutoModel), "eci").eval().in_context(examples).events
        vectors = {"events in context": events, "concepts": torch.from_numpy(Embedder(name).embed(concepts))}
        yield {"encoder": key} | {kind: f"{own.norm(dim=1).mean():.1f}" for kind, own in vectors.items()}
