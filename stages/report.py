"""Print the scores and one explained prediction for each task. `make run` ends with this; it is not a stage."""

import json

import project
from whychain.evaluation.scoring import read_predictions
from whychain.evaluation.telling import pick, tell
from whychain.metrics import HEADLINE
from whychain.records import TASKS


def main(params: project.Params) -> None:
    for task in TASKS:
        found = json.loads((project.METRICS / f"{task}.json").read_bytes())
        if found["dataset"] == "none":
            continue
        print(f"\n{task}: {found['model']} ({found['encoder']}) on {found['dataset']} {found['split']}")
        headline = HEADLINE[task]
        if headline in found:
            others = [f", {name} {found[name]:.1%}" for name in ("precision", "recall", "direction") if name in found]
            interval = f"95% interval {found['low']:.1%} to {found['high']:.1%}"
            print(f"  {headline} {found[headline]:.1%} ({interval})", *others, sep="")
        if "unlabelled" in found:
            print(
                f"  {found['unlabelled']} questions have no label; see {project.PREDICTIONS / task} for their answers"
            )
        for line in tell(pick(read_predictions(project.PREDICTIONS / task).to_pylist()), task):
            print(f"  {line}")
    if "starter" in (params["choice"], params["eci"]):
        print("\nStarter scores show that the pipeline works. For scores on real data, see docs/results.md.")


if __name__ == "__main__":
    project.run(main)
