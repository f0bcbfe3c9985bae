import re

import pytest

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.sentences import read_sentences
from whychain.errors import WhychainError
from whychain.records import Link

WORDS = "text,event1,event2,label\n"
OFFSETS = "text,event1_start,event1_end,event2_start,event2_end,label\n"
BOTH = "text,event1,event2,event1_start,event1_end,event2_start,event2_end,label\n"


def sources(folder, content):
    (folder / "s.csv").write_text(content, encoding="utf-8")
    return [Source("s.csv", folder / "s.csv")]


def pairs(item):
    (example,) = item.examples
    links = item.labels[example.id]
    return [(example.mention(a), example.mention(b), link) for (a, b), link in zip(example.pairs, links, strict=True)]


def test_rows_of_a_text_merge_in_text_order_with_only_the_listed_pairs(tmp_path):
    rows = ["a b c d,d,a,forward", "x y,x,y,No", "a b c d,b,c,1", "a b c d,b,a,Backward"]
    first, second = read_sentences(sources(tmp_path, WORDS + "\n".join(rows)))
    assert pairs(first) == [("a", "b", Link.FORWARD), ("a", "d", Link.BACKWARD), ("b", "c", Link.CAUSAL)]
    assert pairs(second) == [("x", "y", Link.NONE)]
    assert first.document != second.document


@pytest.mark.parametrize("rows", [["a,b,causal", "b,a,backward"], ["a,b,forward", "a,b,yes", "a,b,forward"]])
def test_duplicates_that_agree_keep_the_direction(tmp_path, rows):
    (item,) = read_sentences(sources(tmp_path, WORDS + "\n".join(f"a b,{row}" for row in rows)))
    assert pairs(item) == [("a", "b", Link.FORWARD)]


@pytest.mark.parametrize(
    ("text", "event", "span"),
    [
        ("train rain x", "rain", (6, 10)),
        ("Rain rain x", "rain", (5, 9)),
        ("İ Rain x", "rain", (2, 6)),
        ("it broke\u00a0 down x", "broke down", (3, 13)),
        ("a $5 (fee) x", "$5 (fee)", (2, 10)),
        ("café x", "cafe\u0301", (0, 4)),
    ],
)
def test_an_event_is_found_as_whole_words(tmp_path, text, event, span):
    (item,) = read_sentences(sources(tmp_path, f"{WORDS}{text},{event},x,1"))
    assert item.examples[0].events[0] == (span,)


def test_offsets_point_into_the_cell_as_written(tmp_path, capsys):
    (item,) = read_sentences(sources(tmp_path, OFFSETS + "  😀 go  go 下雨了,8,10,11.0,13,forward"))
    assert item.examples[0].events == (((8, 10),), ((11, 13),))
    assert pairs(item) == [("go", "下雨", Link.FORWARD)]
    assert not capsys.readouterr().err


def test_a_row_may_give_offsets_for_one_event_only(tmp_path):
    (item,) = read_sentences(sources(tmp_path, BOTH + "go and go home,go,home,7,9,,,1"))
    assert item.examples[0].events == (((7, 9),), ((10, 14),))


def test_offsets_that_cut_a_word_get_a_warning(tmp_path, capsys):
    read_sentences(sources(tmp_path, OFFSETS + "rain fell,0,3,5,9,1"))
    assert 's.csv, row 2: "event1" is "rai"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (WORDS + "a b,a,b,2", 's.csv, row 2: "label" is "2"; expected "none"'),
        (WORDS + "a b a,a,b,1", 'row 2: "event1" is "a", which occurs 2 times'),
        (WORDS + "a a a b,a a,b,1", 'row 2: "event1" is "a a", which occurs 2 times'),
        (WORDS + "a bc,a,b,1", 'row 2: "event2" is "b", which is not in the text'),
        (WORDS + "a b,a,A,1", 'row 2: "event1" and "event2" are the same words'),
        (WORDS + " ,a,b,1", 'row 2: "text" is empty'),
        (
            WORDS + "a b,a,b,forward\na b,b,a,forward",
            "row 3: its label contradicts that of the same pair in s.csv, row 2",
        ),
        (WORDS + "a b,a,b,0\na b,a,b,1", "row 3: its label contradicts"),
        (WORDS + "a b,a,b,forward\nc d,c,d,backward", "s.csv: every pair is causal"),
        (WORDS + "a b,a,b,none", "s.csv: no pair is causal"),
        (f"document,{WORDS}d,a b,a,b,0\n,c d,c,d,1", 'row 3: "document" is empty'),
        (OFFSETS + "a b,0,1,2,4,1", 'row 2: "event2" runs from 2 to 4, which is no span of a text of 3 characters'),
        (OFFSETS + "a b,-1,1,2,3,1", 'row 2: "event1" runs from -1 to 1'),
        (OFFSETS + "a b,0,1.5,2,3,1", 'row 2: "event1_end" is "1.5"; expected a whole number'),
        (BOTH + "ab cd,ab,cd,0,1,3,5,1", 'row 2: the text from 0 to 1 is "a"; expected "ab"'),
        ("text,event1,label\na b,a,1", 'row 1: there is no column "event2"'),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, content, message):
    with pytest.raises(WhychainError, match=re.escape(message)):
        read_dataset("eci", sources(tmp_path, content), seed=0)
