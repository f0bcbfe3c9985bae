"""Train and score every fold, then make the final fit. A finished fold survives an interruption."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from whychain.chunks.resume import fingerprint, scratch_folder
from whychain.errors import WhychainError
from whychain.evidence.settings import RetrievalSettings
from whychain.evidence.store import read_evidence
from whychain.models.interface import PairModel
from whychain.prepared import read_examples, read_folds, read_labels
from whychain.progress import warn
from whychain.records import Example, Fold, Split
from whychain.runs import fold_run, join_runs, read_run, write_run
from whychain.storage import atomic
from whychain.training.bundles import write_bundle, write_empty_bundle
from whychain.training.data import TaskData, freeze_vectors
from whychain.training.loop import fit, new_accelerator, new_model
from whychain.training.predict import predict
from whychain.training.processes import launch
from whychain.training.settings import Recipe
from whychain.training.tasks import task_of
from whychain.training.wrong_evidence import misdeal

FINAL = "final"
BUNDLE = "bundle"


@dataclass(frozen=True, kw_only=True)
class Job:
    recipe: Recipe
    dataset: Path
    evidence: Path
    retrieval: RetrievalSettings  # of that evidence
    split: Split
    final_fit: bool
    only_fold: int | None = None  # counted from 1; it gives what it would give among the others


def chosen_folds(dataset: Path, split: Split, only_fold: int | None) -> list[Fold]:
    folds = read_folds(dataset, split)
    if only_fold and only_fold > len(folds):
        raise WhychainError(f"only_fold is {only_fold}, but {dataset} has {len(folds)} folds.")
    return [folds[only_fold - 1]] if only_fold else folds


def train_folds(job: Job, run: Path, bundle: Path) -> None:
    """With one fold its model is the bundle. With more, they only measure, and the bundle is fitted on all of them."""
    folds = chosen_folds(job.dataset, job.split, job.only_fold)
    fits = list(folds)
    if job.final_fit and len(folds) > 1:
        fits.append(Fold(FINAL, tuple(sorted({name for fold in folds for name in fold.train})), (), ()))
    package = Path(__file__).parents[1]
    code = [package / name for name in ("models", "neural", "pretraining", "training", "explanations.py", "metrics.py")]
    inputs = job.dataset, job.evidence, job.recipe.pretrained, job.recipe.first
    with scratch_folder(fingerprint(job, *inputs, *code)) as scratch:
        todo = [fold for fold in fits if not (scratch / fold.name).exists()]
        if len(todo) < len(fits):
            warn(f"training resumes: {len(fits) - len(todo)} of {len(fits)} fits were finished before.")
        if todo:
            keep = fits[-1].name if job.final_fit else None
            launch(partial(_train, job, todo, keep, scratch), job.recipe.training.processes)
        write_run(run, join_runs([read_run(scratch / fold.name) for fold in folds]))
        if job.final_fit:
            with atomic(bundle) as draft:
                shutil.copytree(scratch / BUNDLE, draft)
        else:
            write_empty_bundle(bundle)


def _train(job: Job, folds: Sequence[Fold], keep: str | None, scratch: Path) -> None:
    """Runs in each process. The model of the fold named `keep` becomes the bundle."""
    recipe, leader = job.recipe, new_accelerator().is_main_process
    data = _load(job, new_model(recipe))
    for fold in folds:
        started = time.monotonic()
        model = new_model(recipe)
        curve = fit(model, recipe, data, data.select(fold.train), data.select(fold.watch), f"{recipe.task} {fold.name}")
        if leader:
            predictions = predict(model, task_of(recipe.schedule), data, data.select(fold.score))
            if fold.name == keep:
                write_bundle(scratch / BUNDLE, model, recipe, job.retrieval)
            epochs = [epoch._asdict() for epoch in curve]
            write_run(scratch / fold.name, fold_run(fold.name, predictions, epochs, time.monotonic() - started))


def _load(job: Job, model: PairModel) -> TaskData:
    """The split's examples, and only the labels that some fold trains on or watches."""
    folds = read_folds(job.dataset, job.split)
    labelled = {name for fold in folds for name in fold.train + fold.watch}
    documents = labelled | {name for fold in folds for name in fold.score}
    examples = [example for example in read_examples(job.dataset) if example.document in documents]
    _warn_of_windows(model, examples)
    stored = read_evidence(job.evidence)
    evidence = {example.id: stored[example.id] for example in examples}
    if job.recipe.training.wrong_evidence:
        evidence = {**misdeal(examples, evidence, job.recipe.seed)}
    labels = read_labels(job.dataset, labelled)
    return TaskData(examples, evidence, freeze_vectors(model, evidence, job.recipe.encoder.name), labels)


def _warn_of_windows(model: PairModel, examples: Sequence[Example]) -> None:
    """This also meets, before any training, an example that cannot be encoded."""
    encoder = model.encoder
    long = [
        example.id for example in examples if [reading for reading in encoder.readings(example) if reading.windowed]
    ]
    if long:
        warn(
            f"{len(long)} texts, the first being {long[0]}, exceed the encoder's {encoder.window} tokens. "
            "Each of their pairs is read in a window around its two events."
        )
