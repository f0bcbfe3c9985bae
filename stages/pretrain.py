"""Train the encoder on the causal event graph, if `pretrain` is on."""

from pathlib import Path

import project
import whychain
from whychain.chunks.resume import fingerprint, scratch_folder
from whychain.errors import WhychainError
from whychain.models.settings import EncoderSettings
from whychain.pretraining.settings import KIND, PretrainingSettings
from whychain.storage import write_artifact


def train(params: project.Params) -> None:
    # These are slow to import, and the stage is off by default.
    from whychain.anchors.embedders import load_embedder
    from whychain.graphs.events import EventGraph
    from whychain.models.encoder import load_encoder
    from whychain.neural.hardware import best_device
    from whychain.neural.hub import weights_digest
    from whychain.neural.optimiser import make_repeatable
    from whychain.prepared import read_examples
    from whychain.pretraining.learner import Learner, pretrain
    from whychain.pretraining.lessons import make_lessons
    from whychain.pretraining.store import write_pretrained
    from whychain.records import TASKS

    settings = PretrainingSettings(**params["pretraining"])
    encoder = EncoderSettings(**params["encoders"][params["encoder"]])
    items = [example.text for task in TASKS for example in read_examples(project.DATASETS / task)]
    graph = EventGraph.open(project.EVENTS).without(params["choice"], params["eci"])
    embedder = load_embedder(project.knowledge_set(params)["embedder"])
    make_repeatable(settings.seed)
    learner = Learner(load_encoder(encoder, "choice", params["training"]["precision"])).to(best_device())
    lessons = make_lessons(graph, items, embedder.embed, learner.length, settings.tokens, settings.seed)
    if not lessons:
        raise WhychainError(
            "There is nothing to pre-train on: the graph has too few edges apart from the tasks' own items, or "
            '"pretraining.tokens" is too small. Add knowledge, or set "pretrain" to false.'
        )
    weights = weights_digest(learner.encoder.transformer)
    code = [Path(whychain.__file__).with_name(package) for package in ("models", "neural", "pretraining")]
    with scratch_folder(fingerprint(lessons, settings, encoder, learner.encoder.bf16, weights, *code)) as scratch:
        accuracies = pretrain(learner, lessons, encoder.learning_rate, settings, scratch)
        details = {"lessons": len(lessons), "tokens": sum(learner.length(one) or 0 for one in lessons), **accuracies}
        write_pretrained(project.PRETRAINED, learner, lessons, details)
    print(", ".join(f"{name.replace('_', ' ')} {value:,}" for name, value in details.items()))


def main(params: project.Params) -> None:
    if params["pretrain"]:
        train(params)
    else:
        with write_artifact(project.PRETRAINED, KIND):
            pass


if __name__ == "__main__":
    project.run(main)
