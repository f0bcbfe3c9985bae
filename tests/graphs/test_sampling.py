from collections import Counter

import pyarrow.parquet as pq
import pytest

from whychain.graphs import sampling
from whychain.graphs.sampling import PairSample
from whychain.records import CausalPair

PAIRS = [CausalPair(f"cause {number}", f"effect {number}", f"file {number // 500}") for number in range(2000)]


@pytest.fixture
def sample(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "BATCH", 64)

    def draw(pairs, size, seed=0):
        drawn = PairSample(iter(pairs), size, seed, tmp_path / "spool")
        rows = sorted(CausalPair(**row) for batch in drawn.batches() for row in batch.to_pylist())
        assert (drawn.seen, len(drawn)) == (len(pairs), len(rows))
        return rows

    return draw


@pytest.mark.parametrize("size", [0, 1, 100, 1999, 2000, 5000])
def test_a_sample_has_the_size_asked_for_or_all_there_is(sample, size):
    drawn = sample(PAIRS, size)
    assert len(set(drawn)) == min(size, len(PAIRS))
    assert set(drawn) <= set(PAIRS)


def test_copies_of_a_pair_do_not_overfill_the_sample(sample):
    assert sample(PAIRS[:1] * 300, 100) == PAIRS[:1] * 100


def test_a_sample_spreads_over_sorted_files(sample):
    counts = Counter(pair.source for pair in sample(PAIRS, 400))
    assert all(70 < counts[f"file {number}"] < 130 for number in range(4))


def test_the_seed_decides_the_sample_and_the_order_does_not(sample):
    assert sample(PAIRS, 100) == sample(PAIRS[::-1], 100) != sample(PAIRS, 100, seed=1)


def test_a_new_file_brings_no_other_old_pair_into_the_sample(sample):
    assert set(sample(PAIRS, 100)) - set(PAIRS[:500]) < set(sample(PAIRS[500:], 100))


def test_most_of_a_long_stream_is_never_written_to_disk(sample, tmp_path):
    sample(PAIRS, 20)
    assert pq.read_metadata(tmp_path / "spool").num_rows < len(PAIRS) / 5
