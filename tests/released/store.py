"""Store what today's pipeline makes, as a user would keep it, and the answers that it gives.

Run once for each new format version, with `PYTHONPATH=src:tests python tests/released/store.py`. Earlier folders
stay as they are.
"""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import tiny
from clones import Clone
from whychain.app.loading import load_scorer
from whychain.ready.knowledge import PARTS
from whychain.storage import FORMAT_VERSION, open_artifact, write_json
from whychain.training.bundles import KIND

MODELS = {"bert": "eci", "excar": "choice", "lsin": "eci", "fused": "eci"}
KNOWLEDGE = {
    "notes.txt": "The road flooded because the rain fell. The truck stopped because the road flooded.",
    "concepts.csv": "head,relation,tail\nrain,IsA,weather\nrain,Causes,flood\nflood,Causes,delay\nfire,Causes,smoke\n",
}
PAIRS = [("rain", "delay"), ("fire", "the truck stopped"), ("the rain fell", "the road flooded")]


def answers(folder, name):
    """What a stored bundle says of `PAIRS`. The folder's artifacts name their encoder by a relative path."""
    with chdir(folder):
        bundle = folder / "data/bundles" / name
        (verdicts,) = load_scorer(open_artifact(bundle, KIND)["task"], None, bundle).alternatives([PAIRS])
    return {
        "probabilities": [one.probability for one in verdicts],
        "chains": [sorted([step.tail for step in chain] for chain in one.chains) for one in verdicts],
        "paths": [[step.tail for step in one.path] for one in verdicts],
    }


def store(folder, scratch):
    clone = Clone.create(scratch / "project", "encoder", tiny.make_language_model(scratch / "language-model"))
    tiny.make_encoder(clone.folder / "encoder", text=" ".join(KNOWLEDGE.values()), width=8, window=256)
    (clone.folder / "data/inputs/custom/knowledge").mkdir(parents=True)
    for name, text in KNOWLEDGE.items():
        (clone.folder / "data/inputs/custom/knowledge" / name).write_text(text)
    clone.set({"knowledge": "custom", "comet.max_epochs": 50, "models.bert.interactions": True})
    clone.set({"anchors.precision": "float32", "retrieval.min_similarity": -1})  # the same chains on any processor
    clone.run("git init --quiet")
    for name, task in MODELS.items():
        clone.set({"model": name})
        clone.run(f"dvc repro train@{task}")
        shutil.copytree(clone.folder / "data/bundles" / task, folder / "data/bundles" / name)
    for part in ("encoder", "data/generated/eci", *(f"data/{part}" for part in PARTS)):
        shutil.copytree(clone.folder / part, folder / part)
    write_json(folder / "answers.json", {name: answers(folder, name) for name in MODELS})


if __name__ == "__main__":
    target = Path(__file__).resolve().with_name(f"format-{FORMAT_VERSION}")
    target.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        store(target, Path(temporary))
