from clones import ROOT
from whychain.corpora.sources import list_sources
from whychain.corpora.tasks import read_dataset
from whychain.records import Link


def read(name, mirror):
    return read_dataset("choice", list_sources(ROOT / "data/inputs" / name / "choice", mirror), seed=0)


def right_pairs(dataset):
    return {one.document: one.text for one in dataset.examples if dataset.labels[one.id] == (Link.FORWARD,)}


def test_a_question_of_balanced_copa_stays_with_its_mirror(mirror):
    folds = read("balanced-copa", mirror).folds
    assert [(len(fold.train), len(fold.score)) for fold in folds["test"]] == [(1000, 500)]
    for fold in folds["validation"]:
        numbers = {int(name.rpartition("#")[2]) for name in fold.score}
        originals = {number for number in numbers if number <= 500}
        assert len(originals) == 100
        assert numbers == originals | {number + 1000 for number in originals}


def test_ecare_is_scored_on_dev_and_validated_on_pairs_that_are_not_trained_on(mirror):
    dataset = read("ecare", mirror)
    (test,), (validation,), right = dataset.folds["test"], dataset.folds["validation"], right_pairs(dataset)
    assert (len(test.train), len(test.score)) == (14_928, 2_132)
    assert set(validation.train + validation.score) == set(test.train)
    assert {right[name] for name in validation.train}.isdisjoint(right[name] for name in validation.score)


def test_the_chinese_copa_has_the_parts_and_the_answers_of_the_english(mirror):
    chinese, english = read("copa-zh", mirror), read("copa", mirror)
    assert [(len(fold.train), len(fold.score)) for fold in chinese.folds["test"]] == [(500, 500)]
    assert list(chinese.labels.values()) == list(english.labels.values())

    def asks_cause(dataset):
        return [one.mention(1) == other.mention(1) for one, other in zip(*[iter(dataset.examples)] * 2, strict=True)]

    assert asks_cause(chinese) == asks_cause(english)
