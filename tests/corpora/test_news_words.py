import csv

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.news_words import read_news_words
from whychain.records import Link

TEXT = "Yesterday some angry local farm workers said shops shut because rain fell"
TAGGED = (
    "Yesterday some angry local farm workers said <ARG1>shops shut</ARG1> <SIG0>because</SIG0> <ARG0>rain fell</ARG0>"
)


def test_a_word_of_the_cause_is_linked_to_one_of_the_effect_and_no_others_are(tmp_path, capsys):
    with (tmp_path / "news.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text", "causal_text_w_pairs"], *[[TEXT, [TAGGED]]] * 20, ["It fell", []]])
    source = Source("news", tmp_path / "news.csv", "causal-news")
    items = list(read_news_words(source, 0))
    assert len(items) == 20
    assert "are left out (1)" in capsys.readouterr().err
    for item in items:
        (example,) = item.examples
        words = [example.mention(event) for event in range(len(example.events))]
        assert len(words) == 6
        assert "because" not in words
        assert Link.BACKWARD in item.labels[example.id]
        for (one, other), link in zip(example.pairs, item.labels[example.id], strict=True):
            linked = words[one] in ("shops", "shut") and words[other] in ("rain", "fell")
            assert link == (Link.BACKWARD if linked else Link.NONE)
    assert items == list(read_news_words(source, 0)) != list(read_news_words(source, 1))


def test_the_corpus_has_its_known_size(mirror):
    source = Source("causal-news", mirror / "causal-news/train_subtask2_grouped.csv", "causal-news", "train")
    dataset = read_dataset("eci", [source], seed=0)
    links = [link for own in dataset.labels.values() for link in own]
    assert (len(dataset.examples), len(links), len(links) - links.count(Link.NONE)) == (3049, 42659, 9043)
