"""Which recorded runs the docs' tables show, and what each gain is measured against."""

import pandas as pd
import pytest

from benchmarks import ledger, tables
from whychain.metrics import COUNTS


@pytest.fixture
def record(tmp_path, monkeypatch):
    """Record a run on EventStoryLine whose documents all have the same counts."""
    monkeypatch.setattr(ledger, "METRICS", tmp_path)
    monkeypatch.setattr(tables, "RESULTS", tmp_path / "results.csv")
    (tmp_path / "counts").mkdir()

    def run(model, encoder, variant="", command="", extra_data="", knowledge="public"):
        row = dict(zip(ledger.RUN, ("esl", "test", model, encoder, knowledge, variant, extra_data), strict=True))
        row |= {
            "metric": "f1",
            "score": "50.0",
            "low": "45.0",
            "high": "55.0",
            "command": command,
            "seeds": 1,
            "minutes": 1,
        }
        pd.DataFrame([dict.fromkeys(["seed", *COUNTS], 1)] * 3).to_csv(ledger.counts_file(row))
        ledger.put_rows(tables.RESULTS, [row], ledger.RUN)

    return run


def column(name, label, place):
    lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in tables.table(name).splitlines()]
    return [cells[place] for cells in lines if cells[0] == label]


def test_an_ablation_shows_the_main_run_only_on_encoders_that_have_a_variant(record):
    record("lsin", "minilm")
    record("lsin", "bert-base")
    record("lsin", "minilm", "lstm")
    assert column("lsin-5", "induced", 3) == ["minilm"]
    assert column("lsin-5", "attention", 2) == ["not run"]
    assert column("lsin-1-2", "EventStoryLine, LSIN", 3) == ["bert-base", "minilm"]


def test_a_gain_needs_bert_on_the_same_encoder_and_folds(record):
    shuffled = "minilm", "shuffled", "dvc exp run -S folds_by_topic=false"
    record("bert", "minilm")
    record("lsin", "minilm")
    record("lsin", "bert-base")
    record("lsin", *shuffled)
    assert column("lsin-1-2", "EventStoryLine, LSIN", 4) == ["", "+0.0 (+0.0 to +0.0)"]
    assert column("lsin-controls", "`lsin`, shuffled documents", 4) == [""]
    record("bert", *shuffled)
    assert column("lsin-controls", "`lsin`, shuffled documents", 4) == ["+0.0 (+0.0 to +0.0)"]


def test_bert_after_extra_data_is_measured_against_bert_without_it_whatever_the_knowledge(record):
    record("bert", "nli-deberta-9", extra_data="Causal News", knowledge="starter")
    record("bert", "nli-deberta-9", "interactions")
    assert "gain over bert" not in tables.table("esl")
    record("bert", "nli-deberta-9")
    record("lsin", "nli-deberta-9", knowledge="starter")
    assert column("esl", "test", 7) == ["+0.0 (+0.0 to +0.0)"] * 2 + ["", "+0.0 (+0.0 to +0.0)"]


def test_extra_training_data_is_named_in_the_headline_and_left_out_of_the_papers_tables(record):
    record("bert", "minilm")
    record("bert", "nli-deberta-9", extra_data="SNLI,MultiNLI")
    assert column("headline", "esl", 3) == ["minilm", "nli-deberta-9, after SNLI and MultiNLI"]
    assert column("lsin-1-2", "EventStoryLine, BERT", 3) == ["minilm"]


def test_a_chosen_variant_is_in_the_headline_and_an_ablation_is_not(record):
    record("bert", "nli-deberta-9", "interactions", extra_data="SNLI,MultiNLI,Causal News")
    record("bert", "nli-deberta-9", "even-weights")  # chosen for another data set
    record("bert", "minilm", "interactions")  # and for another encoder
    record("lsin", "minilm", "lstm")
    assert column("headline", "esl", 2) == ["bert (interactions)"]
    assert column("headline", "esl", 3) == ["nli-deberta-9, after SNLI, MultiNLI and Causal News"]
