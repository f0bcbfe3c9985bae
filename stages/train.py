"""Train the model on each fold of a task, and make its bundle."""

import project
from whychain.models.settings import MODEL_SETTINGS, EncoderSettings
from whychain.records import TaskName
from whychain.runs import join_runs, write_run
from whychain.training.bundles import write_empty_bundle
from whychain.training.folds import Job, train_folds
from whychain.training.settings import SCHEDULES, Recipe, TrainingSettings


def recipe_of(params: project.Params, task: TaskName) -> Recipe:
    return Recipe(
        task=task,
        model=MODEL_SETTINGS[params["model"]](**params["models"][params["model"]]),
        encoder=EncoderSettings(**params["encoders"][params["encoder"]]),
        schedule=SCHEDULES[task](**params[f"{task}_sets"][params[task]]),
        training=TrainingSettings(**params["training"]),
        seed=params["seed"],
    )


def main(params: project.Params, task: TaskName) -> None:
    if params[task] == "none":
        write_run(project.RUNS / task, join_runs([]))
        write_empty_bundle(project.BUNDLES / task)
        return
    job = Job(
        recipe=recipe_of(params, task),
        dataset=project.DATASETS / task,
        evidence=project.EVIDENCE / task,
        split=params["split"],
        final_fit=params["final_fit"],
        only_fold=params["only_fold"],
    )
    train_folds(job, project.RUNS / task, project.BUNDLES / task)


if __name__ == "__main__":
    project.run(main)
