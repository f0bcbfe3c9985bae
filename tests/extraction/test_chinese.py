import pytest

from whychain.chunks.engines import LocalEngine
from whychain.corpora.knowledge import causal_pairs, passages
from whychain.corpora.sources import Source
from whychain.errors import WhychainError
from whychain.extraction.chinese import ChineseExtractor
from whychain.extraction.corpus import extract_corpus
from whychain.graphs.terms import event_key
from whychain.records import Passage


def pairs(text):
    return [pair[:2] for pair in ChineseExtractor()([Passage(text, "notes")])]


@pytest.mark.parametrize(
    "text",
    [
        "因为连日暴雨，所以道路积水。",
        "因为连日暴雨,所以道路积水.",
        "因为 连日暴雨 ， 所以 道路\n积水。",
        "由于连日暴雨，道路积水。",
        "由于连日暴雨而导致道路积水！",
        "因连日暴雨造成道路积水",
        "气温是3.5度.连日暴雨导致道路积水.明天放晴",
        "连日暴雨导致道路积水。",
        "据报道：连日暴雨可能会引发道路积水；明天放晴。",
        "连日暴雨，造成了道路积水。",
        "连日暴雨，因此道路积水。",
        "道路积水，因为连日暴雨。",
        "道路积水是因为连日暴雨。",
        "道路积水是由于连日暴雨造成的。",
        "道路积水是由连日暴雨引起的。",
        "道路积水的主要原因是连日暴雨。",
        "之所以道路积水，是因为连日暴雨。",
        "连日暴雨是导致道路积水的主要原因。",
        "道路积水源于连日暴雨。",
    ],
)
def test_each_wording_gives_the_one_pair_in_its_direction(text):
    assert pairs(text) == [("连日暴雨", "道路积水")]


@pytest.mark.parametrize(
    "text",
    [
        "连日暴雨没有导致道路积水。",
        "连日暴雨并不会造成道路积水。",
        "道路积水不是因为连日暴雨。",
        "之所以道路积水，不是因为连日暴雨。",
        "道路并未因连日暴雨而积水严重。",
        "连日暴雨不是道路积水的原因。",
        "连日暴雨会导致道路积水吗？",
        "这种基因很罕见，而研究才开始。",
        "资金来源于私人捐款。",
    ],
)
def test_a_denial_a_question_or_another_sense_gives_none(text):
    assert pairs(text) == []


def test_a_clause_past_the_limit_is_skipped_with_a_warning(capsys):
    assert pairs("雨" * 50_000 + "导致道路积水，积水造成堵车。") == [("积水", "堵车")]
    assert "notes: skipped a clause of 50,006 characters" in capsys.readouterr().err


def test_two_links_in_a_sentence_are_both_found():
    assert pairs("暴雨导致积水，积水造成堵车。") == [("暴雨", "积水"), ("积水", "堵车")]


def test_the_cache_keeps_the_languages_apart():
    text = [Passage("暴雨导致积水。", "notes")]
    assert [len(list(extract_corpus(text, LocalEngine(), language))) for language in ("en", "zh")] == [0, 1]


def test_spaces_and_the_width_of_punctuation_do_not_tell_events_apart():
    assert len({event_key(text) for text in ("ＧＤＰ下降，物价上涨。", "GDP 下降, 物价 上涨", "gdp下降物价上涨")}) == 1
    assert event_key("物价上涨") != event_key("物价不上涨")


def test_reco_gives_each_link_with_its_sentence_and_its_passages(tmp_path):
    path = tmp_path / "reco.json"
    chain = '{"events": ["雨", "水", "堵"], "short_contexts": ["一", "二"], "long_contexts": ["文", "文"]}'
    path.write_text(f'{{"instances": [{chain}, {chain}]}}', encoding="utf-8")
    sources = [Source("reco", path, "reco")]
    assert [pair[:4] for pair in causal_pairs(sources)] == [("雨", "水", "reco", "一"), ("水", "堵", "reco", "二")]
    assert list(passages(sources)) == [Passage("文", "reco")]
    path.write_text("[]")
    with pytest.raises(WhychainError, match="not one of ReCo's files"):
        list(causal_pairs(sources))
