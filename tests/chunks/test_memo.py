import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from whychain.chunks.engines import LocalEngine
from whychain.chunks.memo import memoized
from whychain.errors import WhychainError
from whychain.extraction.corpus import extract_corpus
from whychain.records import Passage
from whychain.storage import cache_folder


def run(chunks, engine=None):
    """The results, and the items that were worked on."""
    seen = []
    results = memoized(
        lambda items: seen.extend(items) or [i.upper().encode() for i in items], "x", chunks, engine or LocalEngine()
    )
    return list(results), seen


def test_an_item_is_worked_on_once_within_a_run_and_across_runs():
    assert run([["a", "b", "a"], ["b", "c"]]) == ([[b"A", b"B", b"A"], [b"B", b"C"]], ["a", "b", "c"])
    assert run([["d", "a"]]) == ([[b"D", b"A"]], ["d"])


def test_results_keep_their_order_when_the_engine_does_not():
    class Backwards:
        wave = 3

        def run(self, worker, chunks):
            return reversed(list(enumerate(map(worker, chunks))))

    assert run([["a"], ["a"], ["b", "c"], ["d"]], Backwards())[0] == [[b"A"], [b"A"], [b"B", b"C"], [b"D"]]


def test_a_damaged_value_is_worked_out_again_and_a_damaged_file_is_named():
    run([["a"]])
    path = cache_folder("results") / "x.sqlite"
    with sqlite3.connect(path) as database:
        database.execute("UPDATE results SET value = ?", [b"Z"])
    database.close()
    assert run([["a"]]) == ([[b"A"]], ["a"])
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(WhychainError, match="x.sqlite.*delete it"):
        run([["a"]])


def test_many_writers_at_once_lose_nothing():
    chunks = [[f"item {number}"] for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda step: run(chunks[::step])[0][::step], [1, -1, 1, -1]))
    assert found == [[[chunk[0].upper().encode()] for chunk in chunks]] * 4
    assert run(chunks)[1] == []


def test_a_passage_taken_from_the_cache_still_gives_its_warning(capsys):
    passages = [Passage("word " * 600, "long.txt"), Passage("Rain caused a flood.", "notes.txt")]
    for _ in range(2):
        assert [pair.effect for pair in extract_corpus(passages, LocalEngine())] == ["a flood"]
        assert "long.txt: skipped a sentence" in capsys.readouterr().err
