"""A seeded sample of causal pairs, in one pass over a stream of any length."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import compress, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from whychain.records import CAUSAL_PAIRS, CausalPair

BATCH = 1 << 15
_SPOOL = CAUSAL_PAIRS.append(pa.field("priority", pa.uint64()))


class PairSample:
    """The `size` pairs with the lowest seeded hashes. Candidates wait in the file `spool`, and only hashes in memory.

    A pair's hash depends on its content alone. So the order of the stream does not matter, and adding pairs to
    it can push old ones out of the sample but brings no other old one in.
    """

    def __init__(self, pairs: Iterable[CausalPair], size: int, seed: int, spool: Path) -> None:
        self.seen = 0
        self._spool = spool
        self._limit = np.uint64(np.iinfo(np.uint64).max)
        held, waiting = [np.empty(0, np.uint64)], 0
        stream = iter(pairs)
        with pq.ParquetWriter(spool, _SPOOL, use_dictionary=False) as writer:
            while batch := list(islice(stream, BATCH)):
                self.seen += len(batch)
                priorities = _priorities(batch, seed)
                keep = priorities <= self._limit
                if keep.any():
                    held.append(priorities[keep])
                    waiting += len(held[-1])
                    columns = zip(*compress(batch, keep.tolist()), strict=True)
                    writer.write_batch(pa.record_batch([*columns, held[-1]], schema=_SPOOL))
                if waiting > size:
                    held, waiting = [self._lowest(held, size)], 0
        lowest = self._lowest(held, size)
        self._size = len(lowest)
        self._at_limit = int((lowest == self._limit).sum())

    def _lowest(self, held: list[np.ndarray], size: int) -> np.ndarray:
        """The `size` lowest priorities. The limit falls to the highest of them."""
        priorities = np.concatenate(held)
        if len(priorities) > size:
            priorities.partition(size)
            priorities = priorities[:size].copy()
            self._limit = priorities.max(initial=0)
        return priorities

    def __len__(self) -> int:
        return self._size

    def batches(self) -> Iterator[pa.RecordBatch]:
        """The sample, with the columns of `CAUSAL_PAIRS`."""
        room = self._at_limit  # copies of one pair share a hash, and not all of the last pair's may fit
        with pq.ParquetFile(self._spool, pre_buffer=False) as file:
            for batch in file.iter_batches(BATCH):
                priorities = batch["priority"].to_numpy()
                keep = priorities < self._limit
                ties = np.flatnonzero(priorities == self._limit)[:room]
                keep[ties] = True
                room -= len(ties)
                yield batch.filter(keep).select(CAUSAL_PAIRS.names)


def _priorities(pairs: list[CausalPair], seed: int) -> np.ndarray:
    salt = f"{seed}\0"
    digests = (blake2b((salt + "\0".join(pair)).encode(), digest_size=8).digest() for pair in pairs)
    return np.frombuffer(b"".join(digests), "<u8")
