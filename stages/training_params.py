"""From params.yaml to the settings that a model is trained with."""

import project
from whychain.models.settings import MODEL_SETTINGS, EncoderSettings
from whychain.records import TaskName
from whychain.training.settings import SCHEDULES, Recipe, Schedule, TrainingSettings


def schedule_of(params: project.Params, task: TaskName) -> Schedule:
    return SCHEDULES[task](**params[f"{task}_sets"][params[task]])


def recipe_of(params: project.Params, task: TaskName) -> Recipe:
    return Recipe(
        task=task,
        model=MODEL_SETTINGS[params["model"]](**params["models"][params["model"]]),
        encoder=EncoderSettings(**params["encoders"][params["encoder"]]),
        schedule=schedule_of(params, task),
        training=TrainingSettings(**params["training"]),
        seed=params["seed"],
        pretrained=project.PRETRAINED if params["pretrain"] else None,
        first=project.FIRST / task if project.trains_first(params, task) else None,
    )
