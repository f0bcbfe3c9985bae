"""Train the model on each fold of a task, and make its bundle."""

import project
from training_params import recipe_of, schedule_of
from whychain.evidence.settings import RetrievalSettings
from whychain.graphs.concepts import ConceptGraph
from whychain.graphs.events import EventGraph
from whychain.models.settings import WORD_MODELS, WordSettings
from whychain.records import TaskName
from whychain.runs import Run, join_runs, write_run
from whychain.training.bundles import write_empty_bundle
from whychain.training.folds import Job, chosen_folds, train_folds
from whychain.training.tasks import task_of
from whychain.training.word_baselines import count_words, score_folds


def run_baseline(params: project.Params, task: TaskName) -> Run:
    events, concepts = EventGraph.open(project.EVENTS).without(params[task]), ConceptGraph.open(project.CONCEPTS)
    statistics = count_words(events, concepts, WordSettings(**params["models"][params["model"]]))
    folds = chosen_folds(project.DATASETS / task, params["split"], params["only_fold"])
    return score_folds(statistics, task_of(schedule_of(params, task)), project.DATASETS / task, folds)


def main(params: project.Params, task: TaskName) -> None:
    if params[task] == "none" or params["model"] in WORD_MODELS:
        write_run(project.RUNS / task, join_runs([]) if params[task] == "none" else run_baseline(params, task))
        write_empty_bundle(project.BUNDLES / task)
        return
    job = Job(
        recipe=recipe_of(params, task),
        dataset=project.DATASETS / task,
        evidence=project.EVIDENCE / task,
        retrieval=RetrievalSettings(**params["retrieval"]),
        split=params["split"],
        final_fit=params["final_fit"],
        only_fold=params["only_fold"],
    )
    train_folds(job, project.RUNS / task, project.BUNDLES / task)


if __name__ == "__main__":
    project.run(main)
