"""Faults that no single row shows: one class only, missing labels, and the same text on both sides of a fold."""

from whychain.corpora.tasks.folds import files_of
from whychain.corpora.tasks.items import Item, tidy
from whychain.errors import WhychainError
from whychain.progress import warn
from whychain.records import Fold, Link, Split, TaskName


def check_classes(task: TaskName, items: list[Item], scope: str = "") -> None:
    """Refuse items that all have one answer. `scope` says which items these are, if not all."""
    if task == "choice":
        positions = {list(item.labels.values()).index((Link.FORWARD,)) + 1 for item in items if item.labelled}
        if len(positions) != 1:
            return
        problem = f"alternative {positions.pop()} is right in every question{scope}"
        remedy = "Check the labels, and vary the place of the right alternative."
    else:
        causal = {link is not Link.NONE for item in items for links in item.labels.values() for link in links}
        if len(causal) > 1:
            return
        problem = f"{'every' if causal.pop() else 'no'} pair{scope} is causal"
        remedy = 'Give causal pairs and pairs labelled "none", each in several documents: unlisted pairs are not used.'
    raise WhychainError(f"{files_of(items)}: {problem} (from {items[0].place} on), so there is one class. {remedy}")


def check_training_classes(task: TaskName, items: list[Item], folds: dict[Split, list[Fold]]) -> None:
    for split, members in folds.items():
        for fold in members:
            train = set(fold.train)
            scope = f' that "{fold.name}" of split={split} trains on'
            check_classes(task, [item for item in items if item.document in train], scope)


def warn_of_missing_labels(items: list[Item]) -> None:
    if bare := [item for item in items if not item.labelled]:
        warn(f'{len(bare)} questions have no "label", so they are answered but not scored. The first: {bare[0].place}.')


def warn_of_repeats(items: list[Item], folds: dict[Split, list[Fold]]) -> None:
    """Warn once if a fold scores a question or sentence that it also trains on or is chosen by."""
    contents = [frozenset(tidy(example.text).casefold() for example in item.examples) for item in items]
    repeats: dict[frozenset[str], tuple[Item, Item]] = {}
    for fold in (fold for members in folds.values() for fold in members):
        scored = set(fold.score)
        known = {*fold.train, *fold.watch} - scored
        seen = {content: item for content, item in zip(contents, items, strict=True) if item.document in known}
        for content, item in zip(contents, items, strict=True):
            if item.document in scored and content in seen:
                repeats.setdefault(content, (item, seen[content]))
    if repeats:
        item, twin = next(iter(repeats.values()))
        warn(
            f"{item.place} repeats {twin.place}, on the other side of a split (such repeats: {len(repeats)}). "
            "Scores will be too high: keep one of each."
        )
