"""The published formats: on made-up rows, and on the real files against their published counts."""

import json
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from whychain.corpora.knowledge import causal_pairs, comet_triples, passages, triples
from whychain.corpora.sources import Source, list_sources
from whychain.errors import WhychainError


@pytest.fixture
def source(tmp_path):
    def write(format, *lines, role="", suffix=".txt"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}{suffix}"
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return Source(format, path, format, role)

    return write


def ends(sources):
    return [(pair.cause, pair.effect) for pair in causal_pairs(sources)]


@pytest.mark.parametrize(
    ("relation", "tail", "event"),
    [
        ("xEffect", "gets sticky hands", "someone gets sticky hands"),
        ("xEffect", "carry John's jars", "someone carries their jars"),
        ("xEffect", "the hive is calm", "the hive is calm"),
        ("xEffect", "gets an x-ray", "someone gets an x-ray"),
        ("oEffect", "they thank person x", "they thank someone"),
        ("oEffect", "Tom is stung", "someone else is stung"),
        ("xWant", "to sell honey", "someone wants to sell honey"),
        ("xWant", "show y the hive", "someone wants to show someone else the hive"),
        ("xWant", "Tom to help", "someone wants someone else to help"),
        ("oWant", "a spoon", "someone else wants a spoon"),
        ("xReact", "brave", "someone feels brave"),
        ("oReact", "feels uneasy", "someone else feels uneasy"),
    ],
)
def test_atomics_consequences_are_events_about_anyone(source, relation, tail, event):
    assert ends([source("atomic", f"John keeps bees\t{relation}\t{tail}")]) == [("someone keeps bees", event)]


@pytest.mark.parametrize(
    ("relation", "tail", "event"),
    [
        ("xNeed", "to catch a swarm", "someone catches a swarm"),
        ("xNeed", "to be patient", "someone is patient"),
        ("xNeed", "a veil", "someone has a veil"),
        ("xIntent", "to eat honey", "someone wants to eat honey"),
    ],
)
def test_atomics_needs_and_intents_are_causes(source, relation, tail, event):
    assert ends([source("atomic", f"John keeps bees\t{relation}\t{tail}")]) == [(event, "someone keeps bees")]


@pytest.mark.parametrize(
    ("head", "event"),
    [
        ("John lends  to Tom's aunt", "someone lends something to someone else's aunt"),
        ("John mends John's ", "someone mends their thing"),
    ],
)
def test_atomics_blanks_are_filled(source, head, event):
    assert ends([source("atomic", f"{head}\txReact\tglad")]) == [(event, "someone feels glad")]


def test_atomics_attributes_non_answers_and_overlap_add_nothing(source):
    rows = ["John hums\txReact\tcalm", "John hums\txAttr\tmusical", "John hums\toEffect\tnone", "John hums\txNeed\t"]
    assert ends([source("atomic", *rows), source("atomic", *rows)]) == [("someone hums", "someone feels calm")]


def test_ecare_gives_the_right_hypothesis_from_training_files_only(source):
    def question(ask, label):
        return json.dumps({"premise": "P", "ask-for": ask, "hypothesis1": "A", "hypothesis2": "B", "label": label})

    train = source("ecare", question("effect", 0), question("cause", 1), role="train", suffix=".jsonl")
    dev = source("ecare", question("effect", 1), role="validation", suffix=".jsonl")
    assert ends([train, dev]) == [("P", "A"), ("B", "P")]


def test_delta_causal_gives_a_pair_once_whatever_its_defeaters(source):
    rows = ["ID,cause,long_term_effect,defeater", '1,"Oaks, planted.",Shade.,Fire.', '2,"Oaks, planted.",Shade.,Deer.']
    assert ends([source("delta-causal", *rows, suffix=".csv")]) == [("Oaks, planted.", "Shade.")]


def test_altlex_rows_become_distinct_raw_sentences(tmp_path):
    simple = "It was shut\tso\twe left ."
    rows = [
        f"1\tAnn 's pub -LRB- `` The Owl '' -RRB- did n't open ,\tbecause\tof 24\\/7 rain .\t{simple}",
        f"0\t\tIt\twas shut so we left .\t{simple}",
    ]
    with zipfile.ZipFile(tmp_path / "altlex.tsv.zip", "w") as archive:
        archive.writestr("altlex.tsv", "\n".join(rows))
    assert [passage.text for passage in passages([Source("altlex", tmp_path / "altlex.tsv.zip", "altlex")])] == [
        "Ann's pub (\"The Owl\") didn't open, because of 24/7 rain.",
        "It was shut so we left.",
    ]


def test_conceptnet4_leaves_out_negated_and_rejected_assertions(source):
    found = source(
        "conceptnet4",
        "wren\tsing\t{'freq': 5, 'score': 3, 'rel': u'CapableOf'}",
        "wren\tswim\t{'freq': -5, 'score': 3, 'rel': u'CapableOf'}",
        "wren\tread\t{'freq': 5, 'score': 0, 'rel': u'CapableOf'}",
        "wren\tnest\t{'rel': u'ConceptuallyRelatedTo', 'score': 1, 'freq': 5}",
    )
    assert list(triples([found])) == [
        ("wren", "CapableOf", "sing", "conceptnet4", 3),
        ("wren", "RelatedTo", "nest", "conceptnet4", 1),
    ]


def test_relatedto_joins_words_with_spaces(source):
    found = source("relatedto", "sea_fog\tharbour\t0.5")
    assert list(triples([found])) == [("sea fog", "RelatedTo", "harbour", "relatedto", 0.5)]


def test_ckbc_holds_out_true_dev_triples_and_never_uses_test(source):
    found = [
        source("ckbc", "IsA\twren\tbird\t2.0", "IsA\tcarp\tfish\t1.5", role="train"),
        source("ckbc", "IsA\tcarp\tfish\t1", "IsA\tcarp\tbird\t0", role="validation"),
        source("ckbc", "IsA\telm\ttree\t1", role="test"),
        source("relatedto", "fog\tsea\t1"),
    ]
    assert [triple.head for triple in triples(found)] == ["wren", "carp", "fog"]
    training, held_out = comet_triples(found)
    assert [triple[:3] for triple in training] == [("wren", "IsA", "bird")]
    assert [triple[:3] for triple in held_out] == [("carp", "IsA", "fish")]


@pytest.mark.parametrize(
    ("format", "line", "message"),
    [
        ("conceptnet4", "a\tb\tdict(rel='IsA')", 'line 1: expected a dict with "rel"'),
        ("ckbc", "IsA\ta\tb\tyes", 'line 1: the last cell is "yes"'),
        ("relatedto", "a\tb", "line 1: expected 3 cells"),
        ("wordnet", "a", 'format "wordnet"; expected one of text'),
    ],
)
def test_a_file_in_another_format_is_refused(source, format, line, message):
    with pytest.raises(WhychainError, match=message):
        list(triples([source(format, line)]))


@pytest.fixture
def public(mirror):
    return list_sources(Path(__file__).parents[2] / "data/inputs/public/knowledge", mirror)


def test_the_public_concepts_have_their_published_counts(public):
    negated = 13_340  # rows that `grep -c "'freq': -"` finds
    counts = Counter(triple.source for triple in triples(public))
    assert counts == {"conceptnet4": 488_014 - negated, "conceptnet5-relatedto": 359_137, "ckbc": 100_000}


def test_comet_gets_ckbcs_published_split(public):
    training, held_out = comet_triples(public)
    assert (len(training), len(held_out), len({triple.relation for triple in training})) == (100_000, 1200, 34)
    assert {triple[:3] for triple in training}.isdisjoint(triple[:3] for triple in held_out)


def test_the_public_pairs_are_distinct_and_atomics_name_nobody(public):
    pairs = list(causal_pairs(public))
    assert len(set(pairs)) == len(pairs)
    assert Counter(pair.source for pair in pairs) == {"atomic": 117_064, "ecare": 13_905, "delta-causal": 8_077}
    events = {event for pair in pairs if pair.source == "atomic" for event in pair[:2]}
    assert not [event for event in events if re.search(r"\b(John|Tom|person ?[xy]|^none$)\b|  ", event)]


def test_the_public_text_has_no_treebank_marks(public):
    texts = [text for text, _ in passages(public)]
    assert len(texts) == 72_923
    assert not [text for text in texts if re.search(r"``|\\ ?/|-LRB-| n't ", text)]


def test_the_chinese_pairs_have_their_documented_count(mirror):
    sources = list_sources(Path(__file__).parents[2] / "data/inputs/zh/knowledge", mirror)
    assert len(list(causal_pairs(sources))) == 11_084


def test_the_dumps_sample_has_its_english_edges(mirror):
    found = list(triples([Source("sample", mirror / "conceptnet5-sample/assertions.csv")]))
    assert len(found) == 96
    assert not [triple for triple in found if re.search("[/_]", triple.head + triple.tail)]
