from dataclasses import replace

import pytest

import tiny
from recipes import recipe, untrained
from whychain.evaluation.plots import by_evidence
from whychain.evaluation.scoring import judge, unseen_accuracy
from whychain.evaluation.sheet import blind_sheet
from whychain.evaluation.telling import tell
from whychain.metrics import count
from whychain.records import Fold
from whychain.runs import fold_run
from whychain.training.predict import predict
from whychain.training.tasks import Choice

FORWARD = [0.9, 0.1, 0.6, 0.3, 0.1, 0.2, 0.8]  # q1 and q3 right, q2 wrong


@pytest.fixture
def judged(tiny_encoder):
    def run(name="excar", unlabelled=""):
        model, data = untrained(recipe(tiny_encoder, name, "choice"))
        found = predict(model, Choice(), data, data.examples)
        table = fold_run("test", [one._replace(forward=p) for one, p in zip(found, FORWARD, strict=True)], [], 0)
        labels = {key: () if key[:2] == unlabelled else links for key, links in data.labels.items()}
        return judge(table.predictions, data.examples, labels, "choice", 0.5)

    return run


def test_a_question_with_no_label_gets_an_answer_and_counts_nowhere(judged):
    table = judged(unlabelled="q2")
    assert table["predicted"].to_pylist()[2:5] == ["forward", "none", "none"]
    assert "no label" in next(tell(table.to_pylist()[2], "choice"))
    assert count(table.drop_columns("explanation").to_pandas()).index.tolist() == ["q1", "q3"]
    assert by_evidence(table, "choice")["items"].sum() == 2


def test_accuracy_is_split_by_the_distinct_evidence_events_of_a_question(judged):
    assert by_evidence(judged(), "choice").to_numpy().tolist() == [[3, 1, 1], [4, 2, 0.5]]


def test_questions_whose_right_pair_was_trained_on_are_left_out_of_the_unseen_accuracy(judged):
    examples, _, labels = tiny.task_data("choice")
    pairs, fold = judged().drop_columns("explanation").to_pandas(), Fold("test", ("twin",), (), ("q1", "q2", "q3"))
    twin = replace(examples[0], id="twin/0", document="twin", text=examples[0].text.upper())
    found = unseen_accuracy(pairs, [fold], [*examples, twin], labels | {"twin/0": labels["q1/0"]})
    assert found == {"seen_in_training": 1, "accuracy_unseen": 0.5}


def test_a_sheet_hides_the_run_and_the_label_and_holds_no_formula(judged):
    runs = {name: [row | {"first": "=1+1"} for row in judged(name).to_pylist()] for name in ("mln", "concat")}
    sheet, key = blind_sheet(runs, 2, seed=0)
    assert sorted(key["run"]) == ["concat", "concat", "mln", "mln"]
    assert key["example"].value_counts().tolist() == [2, 2]
    assert set(sheet["cause"]) == {"'=1+1"}
    assert not any(word in sheet.to_csv() for word in ("mln", "concat", "label", "probability"))
    assert ["strength" in text for text in sheet["explanation"]] == (key["run"] == "mln").tolist()
