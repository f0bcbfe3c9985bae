"""A task's dataset on disk. Labels lie apart from the examples, so a stage reads only those that it may see."""

import json
from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from whychain.records import EXAMPLES, LABELS, Dataset, Example, Fold, Labels, Link, Span, Split
from whychain.storage import open_artifact, write_artifact, write_json, write_rows

KIND = "dataset"


def write_dataset(folder: Path, dataset: Dataset) -> None:
    examples = [
        {
            "id": example.id,
            "document": example.document,
            "text": example.text,
            "events": [[span._asdict() for span in event] for event in example.events],
            "pairs": example.pairs,
        }
        for example in dataset.examples
    ]
    labels = [
        {"id": example.id, "document": example.document, "labels": [link.value for link in dataset.labels[example.id]]}
        for example in dataset.examples
    ]
    folds = {split: [asdict(fold) for fold in dataset.folds[split]] for split in sorted(dataset.folds)}
    counts = {
        "documents": len({example.document for example in dataset.examples}),
        "examples": len(dataset.examples),
        "pairs": sum(len(example.pairs) for example in dataset.examples),
    }
    with write_artifact(folder, KIND, counts) as draft:
        write_rows(draft / "examples.parquet", examples, EXAMPLES)
        write_rows(draft / "labels.parquet", labels, LABELS)
        write_json(draft / "folds.json", folds)


def read_examples(folder: Path) -> list[Example]:
    open_artifact(folder, KIND)
    return [
        Example(
            id=row["id"],
            document=row["document"],
            text=row["text"],
            events=tuple(tuple(Span(**span) for span in event) for event in row["events"]),
            pairs=tuple((first, second) for first, second in row["pairs"]),
        )
        for row in pq.read_table(folder / "examples.parquet").to_pylist()
    ]


def read_folds(folder: Path, split: Split) -> list[Fold]:
    """The folds that a value of `split` stands for; none if the dataset is empty."""
    open_artifact(folder, KIND)
    folds = json.loads((folder / "folds.json").read_bytes()).get(split, [])
    return [Fold(fold["name"], tuple(fold["train"]), tuple(fold["watch"]), tuple(fold["score"])) for fold in folds]


def read_labels(folder: Path, documents: Collection[str]) -> Labels:
    """The labels of these documents' examples, and no others."""
    open_artifact(folder, KIND)
    wanted = pc.field("document").isin(pa.array(list(documents), pa.string()))
    rows = pq.read_table(folder / "labels.parquet", filters=wanted).to_pylist()
    return {row["id"]: tuple(map(Link, row["labels"])) for row in rows}
