import re

import pytest

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.errors import WhychainError
from whychain.records import Fold


def table(folder, rows, name="s.csv", role="", causal=None):
    """A sentence for each (document, split), with a pair that is not causal and, by default, one that is."""
    lines = ["document,split,text,event1,event2,label"]
    for document, split in rows:
        label = int(causal is None or document in causal)
        lines += [f"{document},{split},a b c {document.lower()}0,a,{end}" for end in ("b,0", f"c,{label}")]
    (folder / name).write_text("\n".join(lines))
    return Source(name, folder / name, role=role)


def folds(*sources, seed=0):
    return read_dataset("eci", list(sources), seed=seed).folds


def named(documents, split=""):
    return [(document, split) for document in documents]


def assert_cross_validates(members, documents):
    assert len(members) == 5
    assert sorted(document for fold in members for document in fold.score) == sorted(documents)
    for fold in members:
        assert sorted(fold.train + fold.score) == sorted(documents)
        assert len(fold.score) - len(documents) // 5 in (0, 1)


THREE_PARTS = {
    "test": [Fold("test", ("a", "b"), ("c",), ("d",))],
    "validation": [Fold("validation", ("a", "b"), ("c",), ("c",))],
}


def test_three_parts_come_from_a_column_file_names_or_roles(tmp_path):
    assert folds(table(tmp_path, [("a", "train"), ("d", "TEST"), ("c", "dev"), ("b", "train")])) == THREE_PARTS
    names = {"Train.csv": "ab", "my-val.csv": "c", "test.csv": "d"}
    assert folds(*(table(tmp_path, named(documents), name) for name, documents in names.items())) == THREE_PARTS
    roles = {"train": "ab", "validation": "c", "test": "d"}
    assert folds(*(table(tmp_path, named(d, "test"), f"{d}.csv", role) for role, d in roles.items())) == THREE_PARTS


@pytest.mark.parametrize(("trained", "scored"), [("train", "test"), ("train", "validation"), ("validation", "test")])
def test_with_two_parts_validation_never_sees_the_scored_one(tmp_path, capsys, trained, scored):
    made = folds(table(tmp_path, named("abcdefg", trained) + named("xy", scored)))
    assert made["test"] == [Fold("test", tuple("abcdefg"), (), ("x", "y"))]
    assert_cross_validates(made["validation"], "abcdefg")
    assert all(fold.watch == fold.score for fold in made["validation"])
    assert ("warning" in capsys.readouterr().err) == ("validation" in (trained, scored))


@pytest.mark.parametrize("documents", ["abcde", "abcdefghijklmnopq"])
def test_without_parts_validation_lies_within_the_first_folds_training(tmp_path, documents):
    made = folds(table(tmp_path, named(documents)))
    assert_cross_validates(made["test"], documents)
    assert not any(fold.watch for fold in made["test"])
    (validation,) = made["validation"]
    assert validation.watch == validation.score != ()
    assert sorted(validation.train + validation.score) == sorted(made["test"][0].train)


def test_folds_follow_the_seed_and_not_the_order_of_rows(tmp_path):
    def scored(documents, seed):
        made = folds(table(tmp_path, named(documents)), seed=seed)
        return [set(fold.score) for fold in made["test"] + made["validation"]]

    assert scored("abcdefghij", 1) == scored("jihgfedcba", 1) != scored("abcdefghij", 2)


@pytest.mark.parametrize(("parts", "warned"), [(("train", "test"), True), (("train", "train"), False)])
def test_one_sentence_on_both_sides_gets_a_warning(tmp_path, capsys, parts, warned):
    folds(table(tmp_path, [("a", parts[0]), ("A", parts[1]), ("v", "dev"), ("t", "test")]))
    assert ("s.csv, row 4 repeats s.csv, row 2" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (named("abcd"), "s.csv: 5 folds need at least 5 questions or documents; found 4"),
        (named("ab", "train") + named("c", "test"), "s.csv, train part: 5 folds need at least 5"),
        ([("a", "train"), ("a", "test")], 'row 4: document "a" is in "test" here, and in "train" at s.csv, row 2'),
        ([("a", "train"), ("b", "")], "s.csv, row 4: it belongs to no part"),
        ([("a", "exam")], 's.csv, row 2: "split" is "exam"; expected "train"'),
    ],
)
def test_a_faulty_split_is_named_with_its_place(tmp_path, rows, message):
    with pytest.raises(WhychainError, match=re.escape(message)):
        folds(table(tmp_path, rows))


def test_a_fold_that_would_train_on_one_class_is_refused(tmp_path):
    with pytest.raises(WhychainError, match=r's.csv: no pair that "fold\d" of split=test trains on is causal'):
        folds(table(tmp_path, named("abcdef"), causal="c"))
