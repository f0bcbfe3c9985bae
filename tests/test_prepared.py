import pytest

from whychain.errors import WhychainError
from whychain.prepared import read_examples, read_folds, read_labels, write_dataset
from whychain.records import Dataset, Example, Fold, Link, Span

EVENTS = ((Span(0, 4),), (Span(5, 9), Span(15, 18)), (Span(10, 14),))
DATASET = Dataset(
    examples=[
        Example("b/1", "b", "Rain shut café off", EVENTS, ((0, 1), (0, 2), (1, 2))),
        Example("a/1", "a", "雨 停", ((Span(0, 1),), (Span(2, 3),)), ((0, 1),)),
    ],
    labels={"b/1": (Link.FORWARD, Link.NONE, Link.CAUSAL), "a/1": (Link.BACKWARD,)},
    folds={"test": [Fold("test", ("b",), (), ("a",))], "validation": [Fold("fold1", ("b",), ("a",), ("a",))]},
)


def test_a_dataset_comes_back_as_it_was_written(tmp_path):
    write_dataset(tmp_path / "d", DATASET)
    assert read_examples(tmp_path / "d") == DATASET.examples
    assert read_examples(tmp_path / "d")[0].events[1][1].start == 15
    assert read_labels(tmp_path / "d", {"a", "b"}) == DATASET.labels
    assert {split: read_folds(tmp_path / "d", split) for split in DATASET.folds} == DATASET.folds


def test_only_the_labels_asked_for_are_loaded(tmp_path):
    write_dataset(tmp_path / "d", DATASET)
    labels = read_labels(tmp_path / "d", ["a"])
    assert list(labels) == ["a/1"]
    assert labels["a/1"][0] is Link.BACKWARD
    assert read_labels(tmp_path / "d", []) == {}


def test_an_empty_dataset_round_trips(tmp_path):
    write_dataset(tmp_path / "d", Dataset([], {}, {}))
    assert read_examples(tmp_path / "d") == []
    assert read_folds(tmp_path / "d", "test") == []
    assert read_labels(tmp_path / "d", ["a"]) == {}


def test_equal_datasets_give_equal_bytes(tmp_path):
    reordered = Dataset(DATASET.examples, dict(reversed(DATASET.labels.items())), dict(reversed(DATASET.folds.items())))
    write_dataset(tmp_path / "one", DATASET)
    write_dataset(tmp_path / "two", reordered)
    for path in (tmp_path / "one").iterdir():
        assert path.read_bytes() == (tmp_path / "two" / path.name).read_bytes()


def test_a_damaged_file_is_named(tmp_path):
    write_dataset(tmp_path / "d", DATASET)
    (tmp_path / "d" / "labels.parquet").write_bytes(b"cut")
    with pytest.raises(WhychainError, match="labels.parquet is damaged"):
        read_labels(tmp_path / "d", ["a"])
