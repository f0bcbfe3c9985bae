"""Validate params.yaml before any stage deletes its outputs. Its own output never changes, so it reruns nothing."""

import json
from importlib.util import find_spec
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError, create_model

import project
from whychain.anchors.settings import AnchorSettings
from whychain.chunks.engines import NEEDS_RAY, EngineName, RaySettings
from whychain.comet.settings import CheckpointSettings, CometSettings, GenerationSettings
from whychain.config import Language, Settings
from whychain.errors import WhychainError
from whychain.evaluation.settings import EvaluationSettings
from whychain.evidence.settings import RetrievalSettings
from whychain.models.settings import MODEL_SETTINGS, WORD_MODELS, EncoderSettings, WordSettings
from whychain.pretraining.settings import PretrainingSettings
from whychain.records import TASKS, Split
from whychain.storage import write_json
from whychain.training.settings import EciSchedule, Schedule, TrainingSettings

TABLES = {
    "model": "models",
    "encoder": "encoders",
    "knowledge": "knowledge_sets",
    "choice": "choice_sets",
    "eci": "eci_sets",
}


class KnowledgeSettings(Settings):
    language: Language
    embedder: str = Field(min_length=1)
    max_pairs: PositiveInt
    comet_steps: NonNegativeInt


def schema(params: project.Params) -> type[Settings]:
    """The shape of params.yaml, in which a selector's choices are the rows that its table has."""

    def rows(table: str, kind: type[Settings]) -> dict[str, type[Settings]]:
        found = params.get(table)
        if not isinstance(found, dict) or not found:
            raise WhychainError(f'params.yaml: the table "{table}" is missing or has no rows.')
        return {str(name): Settings if name == "none" else kind for name in found}

    tables: dict[str, Any] = {
        "models": MODEL_SETTINGS | dict.fromkeys(WORD_MODELS, WordSettings),
        "encoders": rows("encoders", EncoderSettings),
        "knowledge_sets": rows("knowledge_sets", KnowledgeSettings),
        "choice_sets": rows("choice_sets", Schedule),
        "eci_sets": rows("eci_sets", EciSchedule),
    }
    fields: dict[str, Any] = {selector: Literal[tuple(tables[table])] for selector, table in TABLES.items()}
    fields |= {table: create_model(table, __base__=Settings, **kinds) for table, kinds in tables.items()}
    firsts: dict[str, Any] = {task: fields[task] for task in TASKS}
    return create_model(
        "params",
        __base__=Settings,
        **fields,
        split=Split,
        seed=NonNegativeInt,
        pretrain=bool,
        first=create_model("first", __base__=Settings, **firsts),
        final_fit=bool,
        only_fold=PositiveInt | None,
        engine=EngineName,
        data_seed=NonNegativeInt,
        folds_by_topic=bool,
        anchors=AnchorSettings,
        comet=CometSettings,
        comet_checkpoint=CheckpointSettings,
        generation=GenerationSettings,
        retrieval=RetrievalSettings,
        pretraining=PretrainingSettings,
        training=TrainingSettings,
        evaluation=EvaluationSettings,
        ray=RaySettings,
    )


def describe(fault: Any, shape: Any) -> str:
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f'params.yaml: "{key}" is missing.'
    if fault["type"] == "extra_forbidden":
        for name in fault["loc"][:-1]:
            shape = shape.model_fields[name].annotation
        return f'params.yaml: "{key}" is not a known key; the keys there are: {", ".join(shape.model_fields)}.'
    expected = fault["msg"].replace("Input should be", "expected").removeprefix("Value error, ").replace("'", '"')
    return f'params.yaml: "{key}" is "{fault["input"]}"; {expected}.'


def check_languages(params: project.Params) -> None:
    """An embedder's languages are known only if it is also a row of `encoders`."""
    model, knowledge = params["model"], project.knowledge_set(params)
    encoders = {name: EncoderSettings(**row) for name, row in params["encoders"].items()}

    def readers(language: str) -> str:
        return " or ".join(f'"{name}"' for name, row in encoders.items() if language in row.languages) or "a new row"

    known = knowledge["language"]
    for row in encoders.values():
        if row.name == knowledge["embedder"] and known not in row.languages:
            raise WhychainError(
                f'params.yaml: the knowledge is in "{known}", which its embedder "{row.name}" does '
                f'not read. Set "knowledge_sets.{params["knowledge"]}.embedder" to the name in {readers(known)}.'
            )
    for task in (task for task in TASKS if params[task] != "none"):
        language = params[f"{task}_sets"][params[task]].get("language", "en")
        problem = f'params.yaml: {task} is "{params[task]}", in "{language}", but'
        if model != "bert" and known != language:
            raise WhychainError(
                f'{problem} knowledge is "{params["knowledge"]}", in "{known}". '
                f'Choose both in one language, or set {task} to "none".'
            )
        if model not in WORD_MODELS and language not in encoders[params["encoder"]].languages:
            raise WhychainError(
                f'{problem} encoder "{params["encoder"]}" does not read that. Choose {readers(language)}.'
            )
        first = params["first"][task]
        if first != "none" and params[f"{task}_sets"][first].get("language", "en") != language:
            raise WhychainError(f'{problem} first.{task} is "{first}", in another language.')
        if model.startswith(("lsin", "fused")) and language != "en":
            raise WhychainError(f'{problem} "{model}" grounds English alone. Choose "excar" or "bert".')


def check(params: project.Params) -> None:
    shape = schema(params)
    try:
        shape.model_validate_json(json.dumps(params, default=str), strict=True)
    except ValidationError as error:
        raise WhychainError("\n".join(describe(fault, shape) for fault in error.errors())) from error
    check_languages(params)
    if params["engine"] == "ray" and not find_spec("ray"):
        raise WhychainError(NEEDS_RAY)
    chosen = {key: params[key] for key in ("knowledge", *TASKS)}
    chosen |= {f"first.{task}": params["first"][task] for task in TASKS}  # DVC needs it even if the task is "none"
    for key, name in chosen.items():
        inputs = project.inputs(name, key.removeprefix("first."))
        if not inputs.is_dir():
            raise WhychainError(
                f'{key} is "{name}", but there is no folder {inputs}. Put the data there '
                "(docs/data.md). Git ignores data/inputs/custom, so `dvc exp run --temp` and `--queue` need "
                "`-C data/inputs/custom`."
            )


def main(params: project.Params) -> None:
    check(params)
    write_json(project.DATA / "checked.json", True)


if __name__ == "__main__":
    project.run(main)
