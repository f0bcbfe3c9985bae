"""Which documents are trained on, watched and scored, for each value of `split`."""

import random
from collections.abc import Mapping, Sequence

from whychain.corpora.tasks.items import PART_NAMES, Item, Part
from whychain.errors import WhychainError
from whychain.progress import warn
from whychain.records import Fold, Split

FOLDS = 5
HELD_OUT = 5  # one training document in so many, where validation has no part of its own


def folds_of(items: list[Item], seed: int) -> dict[Split, list[Fold]]:
    """The folds that the items' parts call for: docs/own-tasks.md has the table."""
    parts = _parts(items)
    if list(parts) == ["test"] and (bare := [item for item in items if not item.labelled]):
        raise WhychainError(f"{bare[0].place}: the question has no label, and there is no train part. Add one.")
    match parts:
        case {"train": train, "validation": validation, "test": test}:
            return {
                "test": [Fold("test", train, validation, test)],
                "validation": [Fold("validation", train, validation, validation)],
            }
        case {"train": train, "test": test}:
            pass
        case {"train": train, "validation": test}:
            warn("there is no test part, so the validation part is scored as the test set, and is never watched.")
        case {"validation": train, "test": test}:
            warn("there is no train part, so the validation part is trained on.")
        case _:
            if items[0].part in ("validation", "test"):
                warn(f"there is only a {items[0].part} part, so it is cross-validated.")
            return cross_validation([item.document for item in items], FOLDS, seed, files_of(items))
    part = "train" if "train" in parts else "validation"
    place = f"{files_of([item for item in items if item.part == part])}, {part} part"
    within = deal(train, FOLDS, seed, place, {item.document: item.group for item in items if item.group})
    return {
        "test": [Fold("test", train, (), test)],
        "validation": [Fold(fold.name, fold.train, fold.score, fold.score) for fold in within],
    }


def cross_validation(documents: Sequence[str], count: int, seed: int, place: str) -> dict[Split, list[Fold]]:
    """Seeded folds by document, with validation held out from the first fold's training documents."""
    folds = deal(documents, count, seed, place)
    held = set(random.Random(seed).sample(sorted(folds[0].train), max(1, len(folds[0].train) // HELD_OUT)))
    train = tuple(document for document in folds[0].train if document not in held)
    validation = tuple(document for document in folds[0].train if document in held)
    return {"test": folds, "validation": [Fold("validation", train, validation, validation)]}


def files_of(items: list[Item]) -> str:
    """The files that the items are from, for a message."""
    files = list(dict.fromkeys(item.place.rpartition(", ")[0] for item in items))
    return ", ".join(files[:3]) + (f" and {len(files) - 3} more" if len(files) > 3 else "")


def deal(
    documents: Sequence[str], count: int, seed: int, place: str, groups: Mapping[str, str] | None = None
) -> list[Fold]:
    """Seeded folds of equal size. The documents of one group count as one."""
    documents = list(dict.fromkeys(documents))
    groups = groups or {}
    units = sorted({groups.get(document, document) for document in documents})
    if len(units) < count:
        raise WhychainError(
            f"{place}: {count} folds need at least {count} questions or documents; found {len(units)}. "
            'Add more, or give a train, a validation and a test part in a "split" column.'
        )
    place_of = {unit: position for position, unit in enumerate(random.Random(seed).sample(units, len(units)))}
    fold_of = {document: place_of[groups.get(document, document)] % count for document in documents}
    return [
        Fold(
            name=f"fold{number + 1}",
            train=tuple(document for document in documents if fold_of[document] != number),
            watch=(),
            score=tuple(document for document in documents if fold_of[document] == number),
        )
        for number in range(count)
    ]


def _parts(items: list[Item]) -> dict[Part | None, tuple[str, ...]]:
    """The documents of each part. Every item has a part or none has, and a document lies in one part."""
    named, unnamed = [item for item in items if item.part], [item for item in items if not item.part]
    if named and unnamed:
        raise WhychainError(
            f'{unnamed[0].place}: it belongs to no part, while {named[0].place} is "{named[0].part}". '
            f'Give it {PART_NAMES} in a "split" column, or as the name of its file.'
        )
    firsts: dict[str, Item] = {}
    for item in items:
        first = firsts.setdefault(item.document, item)
        if first.part != item.part:
            raise WhychainError(
                f'{item.place}: document "{item.document}" is in "{item.part}" here, and in "{first.part}" at '
                f"{first.place}. Keep a document in one part, or rename it if these are two documents."
            )
    return {
        part: tuple(document for document, first in firsts.items() if first.part == part)
        for part in {item.part for item in items}
    }
