import json

import pandas as pd
import pytest
from sklearn.metrics import f1_score

import tiny
from benchmarks.ledger import counts_file
from benchmarks.results import outside
from whychain import metrics
from whychain.corpora.sources import list_sources
from whychain.corpora.tasks import read_dataset
from whychain.errors import WhychainError


def starter(task, folder):
    """The data set, and the scored pairs of its export."""
    dataset = read_dataset(task, list_sources(tiny.STARTER / task, folder), seed=0)
    outside.export(dataset, folder / "pairs.jsonl")
    return dataset, pd.read_json(folder / "pairs.jsonl", lines=True).dropna(subset="scored_in")


def scores(dataset, task, table, folder, **options):
    table.to_csv(folder / "theirs.csv", index=False, **options)
    return metrics.pooled(outside.count_predictions(dataset, task, folder / "theirs.csv", 0.5), task)


def test_predictions_in_any_order_and_as_a_spreadsheet_saves_them_get_sklearns_score(tmp_path):
    dataset, pairs = starter("eci", tmp_path)
    guesses = pairs["text"].str.len() % 10 / 10
    table = pd.DataFrame({"ID": pairs["id"], "Probability": guesses, "direction": pairs["label"].replace("none", "")})
    found = scores(dataset, "eci", table[::-1], tmp_path, sep=";", decimal=",", encoding="utf-8-sig")
    assert found["f1"] == pytest.approx(f1_score(pairs["label"] != "none", guesses >= 0.5))
    assert found["direction"] == 1


def test_a_question_is_answered_by_its_likeliest_alternative(tmp_path):
    dataset, pairs = starter("choice", tmp_path)
    for right, accuracy in ((0.3, 1), (0.1, 0)):
        table = pairs[["id"]].assign(probability=pairs["label"].map({"forward": right, "none": 0.2}))
        assert scores(dataset, "choice", table, tmp_path) == {"accuracy": accuracy}


def test_the_export_keeps_scored_pairs_out_of_training_and_replaces_no_file(tmp_path):
    dataset, scored = starter("eci", tmp_path)
    assert len(scored) > 20
    assert not any(scored["trained_in"])
    with pytest.raises(WhychainError, match="not replaced"):
        outside.export(dataset, tmp_path / "pairs.jsonl")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table[1:], "lacks 1 of the"),
        (lambda table: pd.concat([table, table[:1]]), "has a prediction already"),
        (lambda table: table.assign(id="7"), 'row 2: no pair has the id "7"'),
        (lambda table: table.assign(probability=80), "expected a number from 0 to 1"),
        (lambda table: table.assign(probability="nan"), "expected a number from 0 to 1"),
        (lambda table: table.assign(direction="up"), '"forward" or "backward"'),
    ],
)
def test_faulty_predictions_are_refused(tmp_path, spoil, message):
    dataset, pairs = starter("eci", tmp_path)
    with pytest.raises(WhychainError, match=message):
        scores(dataset, "eci", spoil(pairs[["id"]].assign(probability=1)), tmp_path)


@pytest.mark.parametrize("name", ["copa", "esl"])
def test_the_gold_labels_beat_a_recorded_run_by_what_it_lacks(mirror, monkeypatch, tmp_path, name):
    monkeypatch.setenv("WHYCHAIN_MIRROR", str(mirror))
    dataset, task, path = outside.load(name), outside.DATASETS[name], tmp_path / "gold.jsonl"
    gold = ({"id": pair["id"], "probability": int(pair["label"] != "none")} for pair in outside.pairs_of(dataset))
    path.write_text("\n".join(map(json.dumps, gold)))
    counts, (run, *_) = outside.count_predictions(dataset, task, path, 0.5), outside.our_runs(name, ["bert", "minilm"])
    assert list(counts.index) == list(pd.read_csv(counts_file(run))["document"].unique())
    *_, table = outside.report(counts, task, [run])
    assert f"| +{100 - float(run['score']):.1f} (" in table
