import math

import pytest
from scipy import sparse

import tiny
from whychain.graphs.concepts import ConceptGraph, build_concept_graph
from whychain.graphs.event_builder import build_event_graph
from whychain.graphs.events import EventGraph
from whychain.graphs.text_terms import text_terms
from whychain.models.settings import WordSettings
from whychain.models.word_statistics import WordStatistics
from whychain.prepared import write_dataset
from whychain.records import CausalPair, Dataset, Fold, Triple
from whychain.training.tasks import Choice, Eci
from whychain.training.word_baselines import count_words, score_folds

# Word pairs: rain > flood 3, cold > flood 3, sun > thirst 1 and flood > rain 1. There are 8 in all.
EVENTS = ["cold rain", "flood", "sun", "thirst", "rain", "it"]
EDGES = sparse.csr_array(([3, 1, 1, 5], ([0, 2, 1, 5], [1, 3, 4, 1])), (6, 6))


@pytest.mark.parametrize(
    ("measure", "forward", "backward"),
    [
        ("pmi", math.log(4 * 16 / (4 * 7)) / 2, math.log(4 * 16 / (4 * 7)) / 2),
        ("pmi-directed", math.log(3 * 8 / (3 * 6)) / 2, math.log(8) / 2),
        (
            "cs",
            (3 / 8 / ((3 / 8) ** 0.66 * 6 / 8)) ** 0.9 * (3 / 8 / (3 / 8 * (6 / 8) ** 0.66)) ** 0.1 / 3,
            8**0.66 / 3,
        ),
    ],
)
def test_a_score_is_the_measure_worked_out_by_hand(measure, forward, backward):
    statistics = WordStatistics(EVENTS, EDGES, text_terms, measure)
    assert statistics("It rained in town.", "Floods")[0] == pytest.approx(forward)
    assert statistics("Floods", "It rained in town.")[0] == pytest.approx(backward)
    assert statistics("sun", "flood") == statistics("it", "") == (0, [])


def test_an_empty_graph_scores_nothing():
    assert WordStatistics([], sparse.csr_array((0, 0)), text_terms, "cs")("rain", "flood") == (0, [])


def test_terms_are_lemmas_known_phrases_and_pairs_of_chinese_characters():
    assert text_terms("He gave up on the race.", {"give up", "win race"}) == ["give", "up", "race", "give up"]
    assert text_terms("GDP下降了，雨") == ["gdp", "下降", "降了", "雨"]


def test_a_baseline_answers_by_the_graph_on_either_task_and_names_the_words(tmp_path):
    pairs = [("rain falls", "wet street"), ("a fire", "the alarm"), ("sleeping", "a truck"), ("fire", "workers leave")]
    build_event_graph([CausalPair(*pair, "notes") for pair in pairs], tmp_path / "events", max_pairs=9, seed=0)
    build_concept_graph([Triple("rain fall", "IsA", "weather", "notes")], tmp_path / "concepts")
    graphs = EventGraph.open(tmp_path / "events"), ConceptGraph.open(tmp_path / "concepts")
    statistics, found = count_words(*graphs, WordSettings(measure="cs", phrases=True)), {}
    for name, task in (("choice", Choice()), ("eci", Eci(1))):
        examples, _, labels = tiny.task_data(name)
        documents = tuple({example.document for example in examples})
        write_dataset(tmp_path / name, Dataset(examples, labels, {}))
        run = score_folds(statistics, task, tmp_path / name, [Fold("all", documents, (), documents)])
        found[name] = run.predictions.to_pylist()
    assert [row["example"] for row in found["choice"] if row["forward"] > 0.5] == ["q1/0", "q2/1", "q3/1"]
    assert {fact["head"] for fact in found["choice"][0]["explanation"]["facts"]} >= {"rain"}
    assert [(row["example"], row["pair"]) for row in found["eci"] if row["backward"] > row["forward"]] == [("s3", 0)]
