import re
from pathlib import Path

import pytest

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.questions import read_questions
from whychain.errors import WhychainError
from whychain.records import Link

HEADER = "premise,ask,choice1,choice2,choice3,label\n"
ITEM = '<item id="7" asks-for="cause" most-plausible-alternative="2"><p>Wet.</p><a1>Sun.</a1><a2>Rain.</a2></item>'


def source(folder, content, name="q.csv"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(content, encoding="utf-8")
    return Source(name, folder / name)


def clauses(item):
    return [(example.mention(0), example.mention(1), *item.labels[example.id]) for example in item.examples]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", HEADER + "Wet., Cause ,Sun.,Rain.,,1.0"),
        ("q.csv", "premise,ask-for,hypothesis1,hypothesis2,label\nWet.,原因,Sun.,Rain.,１"),
        ("q.jsonl", '{"premise": "Wet.", "choice1": "Sun.", "choice2": "Rain.", "question": "cause", "label": 1}'),
        ("q.xml", f"<copa-corpus>{ITEM}</copa-corpus>"),
    ],
)
def test_the_cause_comes_first_in_every_format(tmp_path, name, content):
    (item,) = read_questions([source(tmp_path, content, name)])
    assert clauses(item) == [("Sun.", "Wet.", Link.NONE), ("Rain.", "Wet.", Link.FORWARD)]
    assert [(example.text, example.pairs) for example in item.examples] == [
        ("Sun. Wet.", ((0, 1),)),
        ("Rain. Wet.", ((0, 1),)),
    ]


def test_a_question_may_have_more_alternatives(tmp_path):
    (item,) = read_questions([source(tmp_path, HEADER + "Rain.,effect,Dry.,Hot.,Wet.,2")])
    assert clauses(item) == [("Rain.", "Dry.", "none"), ("Rain.", "Hot.", "none"), ("Rain.", "Wet.", "forward")]


def test_ids_are_unique_over_files_of_one_name(tmp_path):
    items = read_questions([source(tmp_path, HEADER + "p,cause,a,b,,0", name) for name in ("x/q.csv", "y/q.csv")])
    assert len({item.document for item in items}) == 2
    assert len({example.id for item in items for example in item.examples}) == 4


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", HEADER + "p,why,a,b,,0", 'q.csv, row 2: "ask" is "why"; expected "cause" or "effect".'),
        ("q.csv", HEADER + "p,cause,a,b,,2", 'row 2: "label" is "2"; expected 0 for "choice1" or 1 for "choice2".'),
        ("q.csv", HEADER + "p,cause,a,b,,", 'row 2: the question has no "label"'),
        ("q.csv", HEADER + "p,cause,a,,c,0", 'row 2: "choice2" is empty'),
        ("q.csv", HEADER + "p,cause,a,a,,0", 'row 2: "choice1" and "choice2" are the same'),
        ("q.csv", HEADER.replace("3", "0") + "p,cause,a,b,c,0", 'row 2: there is a "choice0"'),
        ("q.csv", "premise,ask,choice1,choice2\np,cause,a,b", 'row 2: the question has no "label"'),
        ("q.csv", HEADER + "p,cause,a,b,,1\nq,cause,a,b,,1", "q.csv: alternative 2 is right in every question"),
        ("q.xml", f"<c>{ITEM}{ITEM}</c>", "q.xml, item 7: its id is also that of"),
        ("q.xml", f"<c>{ITEM.replace('2', '3', 1)}</c>", 'item 7: "most-plausible-alternative" is "3"; expected 1 for'),
        ("q.xml", f"<c>{ITEM.replace('a2', 'a1')}</c>", "item 7: an element is there twice"),
        ("q.xml", f"<c>\n{ITEM}", "q.xml is not well-formed XML (no element found: line 2"),
        ("q.xml", "<c/>", "q.xml has no <item>"),
        ("q.xml", "", "q.xml is empty"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, name, content, message):
    with pytest.raises(WhychainError, match=re.escape(message)):
        read_dataset("choice", [source(tmp_path, content, name)], seed=0)


def test_no_sources_is_an_error_that_says_where_files_go():
    with pytest.raises(WhychainError, match="data/inputs/custom/choice/"):
        read_dataset("choice", [], seed=0)


def test_another_tasks_format_is_refused(tmp_path):
    with pytest.raises(WhychainError, match='"format" is "eventstoryline"; the choice task reads "copa-xml"'):
        read_dataset("choice", [Source("esl", tmp_path, "eventstoryline")], seed=0)


def test_the_manuals_examples_are_read(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/own-tasks.md").read_text(encoding="utf-8")
    questions, sentences = re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)
    (xml,) = re.findall(r"```xml\n(.*?)```", manual, re.DOTALL)
    assert len(read_dataset("choice", [source(tmp_path, questions)], seed=0).examples) == 8
    assert len(read_dataset("eci", [source(tmp_path, sentences)], seed=0).examples) == 3
    assert len(read_questions([source(tmp_path, xml, "q.xml")])) == 1


def test_copa_has_500_questions_to_train_on_and_500_to_score(mirror):
    files = {"train": "copa-dev.xml", "test": "copa-test.xml"}
    sources = [Source("copa", mirror / "copa" / file, "copa-xml", role) for role, file in files.items()]
    dataset = read_dataset("choice", sources, seed=0)
    (fold,) = dataset.folds["test"]
    assert (len(fold.train), len(fold.watch), len(fold.score), len(dataset.examples)) == (500, 0, 500, 2000)
    assert sum(links == (Link.FORWARD,) for links in dataset.labels.values()) == 1000


def test_superglue_val_agrees_with_copa_401_to_500(mirror):
    copa = read_questions([Source("copa", mirror / "copa/copa-dev.xml", "copa-xml")])[400:]
    superglue = read_questions([Source("val.jsonl", mirror / "superglue-copa/val.jsonl")])
    assert sorted(map(clauses, superglue)) == sorted(map(clauses, copa))


def test_only_a_question_of_the_test_part_may_lack_its_label(tmp_path, capsys):
    train = source(tmp_path, HEADER + "".join(f"p{n},cause,a,b,,{n % 2}\n" for n in range(20)), "train.csv")
    test = source(tmp_path, "premise,ask,choice1,choice2\nWet.,cause,Sun.,Rain.\n", "test.csv")
    dataset = read_dataset("choice", [train, test], seed=0)
    assert dataset.folds["test"][0].score == ("test.csv#1",)
    assert dataset.labels["test.csv#1/1"] == dataset.labels["test.csv#1/2"] == ()
    assert "answered but not scored. The first: test.csv, row 2" in capsys.readouterr().err
    with pytest.raises(WhychainError, match="test.csv, row 2: .* no train part"):
        read_dataset("choice", [test], seed=0)
