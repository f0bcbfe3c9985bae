"""The reader of the Causal News Corpus, and the benchmark's arithmetic."""

import csv
import json
import runpy
from pathlib import Path

import pytest

from whychain.corpora.causal_news import NewsSentence, Relation, read_causal_news
from whychain.errors import WhychainError
from whychain.records import Span

ROOT = Path(__file__).parents[2]
TEXT = "Rain caused floods ."


@pytest.fixture(scope="module")
def measurement():
    return runpy.run_path(str(ROOT / "benchmarks/extraction.py"))


def corpus(tmp_path, *cells, column="causal_text_w_pairs"):
    path = tmp_path / "news.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([("text", column), *((TEXT, cell) for cell in cells)])
    return path


def test_tags_become_spans_of_the_plain_text(tmp_path):
    path = corpus(tmp_path, ["<ARG0>Rain</ARG0> <ARG1><SIG0>caused</SIG0> floods</ARG1> ."], [])
    assert read_causal_news(path) == [(TEXT, (Relation(Span(0, 4), Span(5, 18)),), (Span(5, 11),)), (TEXT, (), ())]


@pytest.mark.parametrize("cell", ["[oops", ["<ARG0>Rain</ARG0> caused floods ."], ["Snow fell ."]])
def test_a_bad_row_is_named(tmp_path, cell):
    with pytest.raises(WhychainError, match=r"news\.csv, row 3"):
        read_causal_news(corpus(tmp_path, [], cell))


def test_a_missing_column_is_named(tmp_path):
    with pytest.raises(WhychainError, match="no column 'causal_text_w_pairs'"):
        read_causal_news(corpus(tmp_path, [], column="other"))


def test_dev_has_its_published_counts(mirror):
    sentences = read_causal_news(mirror / "causal-news/dev_subtask2_grouped.csv")
    assert (len(sentences), sum(bool(sentence.relations) for sentence in sentences)) == (340, 185)


def test_scores_equal_a_worked_example(measurement):
    gold = Relation(Span(0, 10), Span(20, 30))
    inside, half_out = Relation(Span(2, 8), Span(24, 32)), Relation(Span(5, 15), Span(20, 30))
    causal, plain = NewsSentence("", (gold,)), NewsSentence("", ())
    scores = measurement["score"](
        [causal, causal, causal, causal, causal, plain],
        [[inside, gold], [Relation(gold.effect, gold.cause)], [half_out], [], [], [gold]],
    )
    assert (scores["sentence_precision"], scores["sentence_recall"]) == (3 / 4, 3 / 5)
    assert (scores["pair_precision"], scores["pair_recall"], scores["direction_accuracy"]) == (1 / 5, 1 / 5, 1 / 2)


def test_the_recorded_scores_are_those_of_this_code(measurement, mirror, monkeypatch):
    monkeypatch.setenv("WHYCHAIN_MIRROR", str(mirror))
    assert measurement["measure"]("dev") == json.loads((ROOT / "metrics/extraction.json").read_bytes())
