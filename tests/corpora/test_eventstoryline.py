from itertools import permutations

import pytest

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.eventstoryline import ANNOTATIONS, GOLD, read_eventstoryline
from whychain.errors import WhychainError
from whychain.records import Link

SENTENCES = ["Storms knocked power out , crews said", "Repairs began"]
MARKABLES = [
    ("ACTION_OCCURRENCE", [4, 2]),
    ("NEG_ACTION_STATE", [1]),
    ("ACTION_REPORTING", [7]),
    ("HUMAN_PART_PER", [6]),
    ("ACTION_OCCURRENCE", []),
    ("ACTION_OCCURRENCE", [8, 9]),
]
TOPICS = [[1, 3, 4, 5], [7, 8, 12, 13], [14, 16, 18, 19], [20, 22, 23, 24], [30, 32, 33, 35]]


def write(folder, name, gold):
    topic = name.split("_")[0]
    words = [(number, word) for number, sentence in enumerate(SENTENCES) for word in sentence.split()]
    tokens = "".join(f'<token t_id="{i}" sentence="{n}">{word}</token>' for i, (n, word) in enumerate(words, 1))
    marks = "".join(
        f"<{tag}>" + "".join(f'<token_anchor t_id="{i}"/>' for i in ids) + f"</{tag}>" for tag, ids in MARKABLES
    )
    for part in (ANNOTATIONS, GOLD):
        (folder / part / topic).mkdir(parents=True, exist_ok=True)
    xml = folder / ANNOTATIONS / topic / f"{name}ecbplus.xml.xml"
    xml.write_text(f"<Document>{tokens}<Markables>{marks}</Markables></Document>")
    if gold is not None:
        (folder / GOLD / topic / f"{name}ecbplus.tab").write_text("".join(f"{line}\n" for line in gold))
    return xml


def counts(documents):
    links = [link for document in documents for item in document.items() for link in sum(item.labels.values(), ())]
    return len(documents), sum(len(d.mentions) for d in documents), len(links), len(links) - links.count(Link.NONE)


def topics(documents):
    return sorted({int(document.split("_")[0]) for document in documents})


def test_a_sentence_with_a_pair_becomes_an_example(tmp_path):
    write(tmp_path, "1_1", ["1\t8_9\tPRECONDITION"])
    (item,) = read_eventstoryline(tmp_path)[0].items()
    (example,) = item.examples
    assert (example.document, example.text, example.pairs) == ("1_1", SENTENCES[0], ((0, 1),))
    assert [example.mention(0), example.mention(1)] == ["Storms", "knocked out"]
    assert counts(read_eventstoryline(tmp_path, all_mentions=True)) == (1, 4, 3, 0)


@pytest.mark.parametrize(
    ("gold", "link"),
    [
        (["1\t2_4\tPRECONDITION"], Link.FORWARD),
        (["2_4\t1\tFALLING_ACTION"], Link.FORWARD),
        (["1\t2_4\tFALLING_ACTION"], Link.BACKWARD),
        (["2_4\t1\tnull"], Link.CAUSAL),
        (["1\t2_4\tnull", "2_4\t1\tPRECONDITION"], Link.BACKWARD),
        (["1\t2_4\tPRECONDITION", "2_4\t1\tPRECONDITION"], Link.CAUSAL),
    ],
)
def test_a_links_direction_does_not_depend_on_the_gold_files_order(tmp_path, gold, link):
    for lines in permutations(gold):
        write(tmp_path, "1_1", lines)
        (item,) = read_eventstoryline(tmp_path)[0].items()
        assert item.labels == {"1_1/0": (link,)}


def test_only_the_five_known_documents_may_lack_gold(tmp_path):
    write(tmp_path, "1_6", None)
    assert counts(read_eventstoryline(tmp_path)) == (1, 3, 1, 0)
    xml = write(tmp_path, "1_7", None)
    with pytest.raises(WhychainError, match="1_7ecbplus.tab is missing"):
        read_eventstoryline(tmp_path)
    write(tmp_path, "1_7", ["1\t2_4"])
    with pytest.raises(WhychainError, match="1_7ecbplus.tab, line 1"):
        read_eventstoryline(tmp_path)
    xml.unlink()
    with pytest.raises(WhychainError, match="1_7ecbplus.xml.xml is missing"):
        read_eventstoryline(tmp_path)


def corpus(folder, gold=("1\t2_4\tPRECONDITION",), **options):
    for topic in [*sum(TOPICS, []), 37, 41]:
        write(folder, f"{topic}_1", gold)
        write(folder, f"{topic}_2", [])
    return read_dataset("eci", [Source("esl", folder, "eventstoryline")], seed=0, **options)


def test_what_a_model_is_given_does_not_depend_on_the_gold_file(tmp_path):
    one, other = corpus(tmp_path), corpus(tmp_path, ["8_9\t1\tnull", "2_4\t1\tPRECONDITION"])
    assert one.labels != other.labels
    assert (one.examples, one.folds) == (other.examples, other.folds)


def test_shuffled_folds_score_the_same_documents_and_mix_their_topics(tmp_path):
    usual, shuffled = corpus(tmp_path).folds, corpus(tmp_path, by_topic=False).folds
    assert shuffled["validation"] == usual["validation"]
    assert sorted(name for fold in shuffled["test"] for name in fold.score) == sorted(usual["validation"][0].train)
    for fold in shuffled["test"]:
        assert set(fold.train).isdisjoint(fold.score)
        assert set(topics(fold.train)) & set(topics(fold.score))


def test_folds_are_by_topic(tmp_path):
    main, folds = sum(TOPICS, []), corpus(tmp_path).folds
    assert [(topics(fold.train), topics(fold.watch), topics(fold.score)) for fold in sum(folds.values(), [])] == [
        *((sorted(set(main) - set(scored)), [37, 41], scored) for scored in TOPICS),
        (main, [37, 41], [37, 41]),
    ]


def test_the_corpus_has_its_known_counts(mirror):
    assert counts(read_eventstoryline(mirror / "eventstoryline", all_mentions=True)) == (258, 5334, 10347, 1770)
    documents = read_eventstoryline(mirror / "eventstoryline")
    assert counts(documents) == (258, 4695, 7805, 1746)
    assert counts([d for d in documents if not d.name.startswith(("37_", "41_"))]) == (233, 4164, 6995, 1572)


def test_the_five_folds_score_every_pair_outside_the_dev_topics(mirror):
    dataset = read_dataset("eci", [Source("esl", mirror / "eventstoryline", "eventstoryline")], seed=0)
    scored = [e for fold in dataset.folds["test"] for e in dataset.examples if e.document in fold.score]
    assert (len(dataset.examples), sum(len(example.pairs) for example in scored)) == (1218, 6995)
