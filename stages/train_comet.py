"""Fine-tune COMET on the concept triples, or take one that is already trained."""

import project
from whychain.comet.language_models import adopt_checkpoint
from whychain.comet.settings import CheckpointSettings, CometSettings
from whychain.comet.train import train_comet
from whychain.comet.triples import read_triples
from whychain.storage import write_json


def main(params: project.Params) -> None:
    checkpoint = CheckpointSettings(**params["comet_checkpoint"])
    if checkpoint.name:
        adopt_checkpoint(checkpoint.name, checkpoint.prompt, project.COMET)
        metrics: dict[str, float] = {"triples": 0, "steps": 0}
    else:
        triples, held_out = read_triples(project.TRIPLES)
        steps = project.knowledge_set(params)["comet_steps"]
        metrics = train_comet(triples, held_out, project.COMET, CometSettings(**params["comet"]), max_steps=steps)
    write_json(project.METRICS / "comet.json", metrics)


if __name__ == "__main__":
    project.run(main)
