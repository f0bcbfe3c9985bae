"""Train `bert` on the data set that `first` names for a task, if it names one."""

import project
from training_params import recipe_of
from whychain.pretraining.settings import FIRST_KIND
from whychain.records import TaskName
from whychain.storage import write_artifact


def train(params: project.Params, task: TaskName) -> None:
    # These are slow to import, and the stage is off by default.
    from whychain.corpora.downloads import fetched
    from whychain.corpora.tasks import read_dataset
    from whychain.prepared import read_examples
    from whychain.training.first import train_first

    name = params["first"][task]
    with fetched(project.inputs(name, task)) as sources:
        training_parts = [source for source in sources if source.role in ("", "train")]
        other = read_dataset(task, training_parts, seed=params["data_seed"])
    as_task = {
        task: name,
        "first": {task: "none"},
        "model": "bert",
        "seed": params["pretraining"]["seed"],
        "training": params["training"] | {"processes": 1, "wrong_evidence": False},
    }
    recipe = recipe_of(params | as_task, task)
    counts = train_first(recipe, other, read_examples(project.DATASETS / task), project.FIRST / task)
    print(f"Trained on {counts['items']:,} items of {name}, without {counts['near_copies']:,} near copies.")


def main(params: project.Params, task: TaskName) -> None:
    if project.trains_first(params, task):
        train(params, task)
    else:
        with write_artifact(project.FIRST / task, FIRST_KIND):
            pass


if __name__ == "__main__":
    project.run(main)
