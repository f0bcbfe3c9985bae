"""Files that a user brings, whose format follows from their name and contents."""

import gzip
import re
import tracemalloc
from pathlib import Path

import pytest

from whychain.corpora.knowledge import causal_pairs, comet_triples, passages, triples
from whychain.corpora.sources import list_sources
from whychain.errors import WhychainError
from whychain.records import CausalPair, Passage, Triple


@pytest.fixture
def sources(tmp_path):
    def write(files):
        for name, body in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(body, str):
                body = gzip.compress(body.encode()) if name.endswith(".gz") else body.encode()
            (tmp_path / name).write_bytes(body)
        return list_sources(tmp_path, tmp_path)

    return write


def edge(relation, start, end, weight=1.0):
    return f'/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{{"weight": {weight}}}\n'


def dump(count):
    return "".join(edge("IsA", f"/c/en/thing_{number}", "/c/en/thing") for number in range(count))


def test_each_file_feeds_the_stream_of_its_kind(sources):
    found = sources(
        {
            "notes/storms.TXT": "Wind fells trees.",
            "pairs.jsonl": '{"cause": "frost", "effect": "burst  pipes", "sentence": "Frost bursts pipes."}',
            "concepts.tsv": "head\trelation\ttail\tweight\nfrost\tIsA\tweather\t2.5\nhail\tIsA\tweather\t\n",
        }
    )
    assert list(passages(found)) == [Passage("Wind fells trees.", "notes/storms.TXT")]
    assert list(causal_pairs(found)) == [CausalPair("frost", "burst pipes", "pairs.jsonl", "Frost bursts pipes.")]
    assert list(triples(found)) == [
        Triple("frost", "IsA", "weather", "concepts.tsv", 2.5),
        Triple("hail", "IsA", "weather", "concepts.tsv", 1),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_blank_line_ends_a_paragraph_and_a_line_break_does_not(sources, name, end):
    text = "\ufeffThe road closed because\n  the river rose. It rained.\n \t\n\nSnow fell.".replace("\n", end)
    assert [passage.text for passage in passages(sources({name: text}))] == [
        "The road closed because the river rose. It rained.",
        "Snow fell.",
    ]


@pytest.mark.parametrize("separator", [" ", "\n"])
def test_a_huge_paragraph_is_divided_between_sentences_and_loses_nothing(sources, separator):
    sentences = [f"Storm {number} closed roads, bridges etc. because it was strong." for number in range(3000)]
    texts = [passage.text for passage in passages(sources({"a.txt": separator.join(sentences)}))]
    assert " ".join(texts) == " ".join(sentences)
    assert all(text.endswith("strong.") and len(text) < 25_000 for text in texts)


def test_a_users_repeated_pair_counts_each_time(sources):
    assert len(list(causal_pairs(sources({"a.csv": "cause,effect\nrain,mud\nrain,mud\n"})))) == 2


def test_relations_are_spelled_as_in_conceptnet_and_unknown_ones_are_kept(sources, capsys):
    written = ["usedfor", "USED_FOR", "Used for", "/r/UsedFor", "Treats", "TREATS"]
    found = sources({"a.csv": "head,relation,tail\n" + "".join(f"a,{relation},b\n" for relation in written)})
    assert [triple.relation for triple in triples(found)] == ["UsedFor"] * 4 + ["Treats"] * 2
    assert re.findall(r'row (\d): "Treats" is not a ConceptNet', capsys.readouterr().err) == ["6"]


def test_causalbanks_folders_give_the_direction(sources):
    found = sources(
        {
            "bank/because_mode/because": "because\tthe lamp died\tthe fuse blew\n",
            "bank/therefore_mode/so.gz": "so\tit froze\twe skated\n",
        }
    )
    assert [(pair.cause, pair.effect, pair.connective) for pair in causal_pairs(found)] == [
        ("the fuse blew", "the lamp died", "because"),
        ("it froze", "we skated", "so"),
    ]


def test_causalbanks_cells_lose_a_spreadsheets_quotes_and_keep_their_own(sources):
    lines = ['"so"\t"it said ""stop"""\t"we left"', 'so\t"stop it said\t"we" left "early"']
    assert [
        (*pair[:2], pair.connective) for pair in causal_pairs(sources({"therefore_mode/so": "\n".join(lines)}))
    ] == [
        ('it said "stop"', "we left", "so"),
        ('"stop it said', '"we" left "early"', "so"),
    ]


def test_causalbanks_faulty_lines_are_counted_aloud(sources, capsys):
    found = sources({"therefore_mode/so": "so\ta\tb\nso\t\tb\nso\tc\nso\tc\td\n"})
    assert [pair.cause for pair in causal_pairs(found)] == ["a", "c"]
    assert re.search("left out 2 line.*first is line 2", capsys.readouterr().err)


@pytest.mark.parametrize("name", ["assertions.csv", "conceptnet-assertions-5.7.0.csv.gz"])
def test_the_dump_gives_plain_english_terms(sources, name):
    rows = [
        edge("Synonym", "/c/fr/pluie", "/c/en/rain"),
        edge("Causes", "/c/en/heavy_rain/n/wn/weather", "/c/en/flood", 2.0),
        edge("Synonym", "/c/en/rain", "/c/enm/reyn"),
    ]
    assert list(triples(sources({name: "".join(rows)}))) == [Triple("heavy rain", "Causes", "flood", name, 2.0)]


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("a.pdf", "%PDF", "cannot read this kind of file"),
        ("a.txt", " \n\n", "is empty"),
        ("a.txt", "café".encode("cp1252"), "not UTF-8"),
        ("a.txt", "rain".encode("utf-16-le"), "not UTF-8"),
        ("a.txt", "Cause\tEffect\nrain\tmud\n", "table's header"),
        ("a.txt", "word " * 30_000, "line 1: no sentence has ended"),
        ("a.txt.gz", gzip.compress(b"Rain fell. " * 99, mtime=0)[:-12], "cut short"),
        ("a.csv", "", "is empty"),
        ("a.csv", "cause,result\nrain,mud\n", 'no column "effect"'),
        ("a.csv", "cause,effect\nrain,mud\nsun, \n", 'row 3: "effect" is empty'),
        ("a.csv", "cause,effect,head,relation,tail\na,b,c,d,e\n", "both pairs and triples"),
        ("a.csv", "head,relation,tail,weight\na,IsA,b,nan\n", 'row 2: "weight" is "nan"'),
        ("a.csv", edge("IsA", "/c/en/a", "/c/en/b") + "/a/[/r/IsA\n", "line 2: expected 5 cells"),
        ("because_mode/notes", "Downloaded in May.\n", "no line has CausalBank's"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_named_with_the_cause(sources, name, body, message):
    found = sources({name: body})
    with pytest.raises(WhychainError, match=f"{name}.*{message}"):
        [list(stream(found)) for stream in (passages, causal_pairs, triples)]


@pytest.mark.parametrize(
    ("name", "body", "stream"),
    [
        ("a.txt.gz", "A storm closed the road for a day or two.\n" * 50_000, passages),
        ("because_mode/as.gz", "".join(f"as\troad {n} closed\ta storm blew\n" for n in range(20_000)), causal_pairs),
        ("a.csv.gz", dump(20_000), triples),
    ],
    ids=["text", "causalbank", "dump"],
)
def test_large_formats_are_streamed(sources, name, body, stream):
    found = sources({name: body})
    tracemalloc.start()
    count = sum(1 for _ in stream(found))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count > 100
    assert peak < 1_000_000


@pytest.mark.parametrize(("count", "held"), [(1, 0), (2, 1), (1000, 50), (25_000, 1200)])
def test_a_twentieth_of_the_triples_is_held_out_within_bounds(sources, count, held):
    training, held_out = comet_triples(sources({"a.csv": dump(count)}))
    assert len(held_out) == held
    assert sorted(triple.head for triple in training + held_out) == sorted(f"thing {n}" for n in range(count))


def test_the_hold_out_depends_on_the_seed_and_not_on_order_or_repeats(sources):
    expected = comet_triples(sources({"a.csv": dump(200)}))
    found = sources({"a.csv": "".join(reversed(dump(200).splitlines(True))) + dump(200).replace("thing_", "Thing_")})
    assert comet_triples(found) == expected
    assert comet_triples(found, seed=1)[1] != expected[1]


def test_too_many_triples_are_sampled_evenly_and_aloud(sources, capsys):
    training, held_out = comet_triples(sources({"a.csv": dump(2000)}), limit=400)
    assert (len(training), len(held_out)) == (380, 20)
    assert 150 < sum(int(triple.head.split()[1]) < 1000 for triple in training) < 230
    assert "more than 400" in capsys.readouterr().err


def test_the_examples_in_the_docs_are_read(sources):
    page = (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
    found = sources(dict(re.findall(r"^`(\S+)`:\n\n```text\n(.*?)```", page, re.MULTILINE | re.DOTALL)))
    read = {record.source for stream in (passages, causal_pairs, triples) for record in stream(found)}
    assert read == {source.name for source in found}
    assert len(read) == 5
