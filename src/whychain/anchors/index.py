"""A FAISS cosine index whose type follows its size."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import faiss
import numpy as np
from faiss.contrib.ivf_tools import add_preassigned

if sys.platform == "darwin":  # there, faiss and torch each bring an OpenMP runtime, and two thread pools crash
    faiss.omp_set_num_threads(1)

EXACT_UP_TO = 20_000
ROWS_PER_BLOCK = 50_000
ROWS_PER_LIST = 40  # to place the lists' centres
SECOND_LISTS = 15  # the nearest after the first, among which a row's second list is chosen
SECOND_LIST_PENALTY = 3
LISTS_SEARCHED = 28
CANDIDATES_PER_RESULT = 3


def unit(vectors: np.ndarray) -> np.ndarray:
    vectors = np.array(vectors, np.float32, order="C")
    faiss.normalize_L2(vectors)
    return vectors


def build_index(vectors: np.ndarray) -> faiss.Index:
    """Index the rows of (events, width), which may lie on disk.

    A large index holds each row in two inverted lists. It scans 4-bit codes in the lists nearest to a query, then ranks
    the candidates again by their 8-bit vectors.
    """
    count, width = vectors.shape
    if count <= EXACT_UP_TO or width % 2:
        exact = faiss.IndexFlatIP(width)
        for _, block in _blocks(vectors):
            exact.add(block)
        return exact

    lists = min(round(4 * math.sqrt(count)), count // ROWS_PER_LIST)
    sample = unit(vectors[np.sort(np.random.default_rng(0).choice(count, lists * ROWS_PER_LIST, replace=False))])
    rough = faiss.IndexIVFPQ(faiss.IndexFlatIP(width), width, lists, width // 2, 4, faiss.METRIC_INNER_PRODUCT)
    rough.by_residual = False
    fine = faiss.index_factory(width, "SQ8", faiss.METRIC_INNER_PRODUCT)
    rough.train(sample)
    fine.train(sample)
    centres = rough.quantizer.reconstruct_n()
    between = centres @ centres.T
    for rows, block in _blocks(vectors):
        fine.add(block)
        for chosen in _two_lists(rough.quantizer, between, block):
            add_preassigned(rough, block, chosen, rows)
    scanned = faiss.IndexIVFPQFastScan(rough)
    scanned.nprobe, scanned.ntotal = LISTS_SEARCHED, count  # rows, not entries: IndexRefine compares the two counts
    index = faiss.IndexRefine(scanned, fine)
    index.k_factor = CANDIDATES_PER_RESULT
    index.referenced_objects.append(rough)  # it owns the centres
    return index


def _blocks(vectors: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for start in range(0, len(vectors), ROWS_PER_BLOCK):
        block = unit(vectors[start : start + ROWS_PER_BLOCK])
        yield np.arange(start, start + len(block)), block


def _two_lists(quantiser: faiss.Index, between: np.ndarray, block: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nearest list, and a near one whose centre errs in another direction, so that few queries miss both.

    The idea is known as SOAR. The loss here is for unit vectors and centres, whose cosines are `between`.
    """
    cosines, near = quantiser.search(block, min(1 + SECOND_LISTS, quantiser.ntotal))
    first = near[:, :1]
    errors = (2 - 2 * cosines).clip(min=1e-6)  # squared
    shared = 1 - cosines[:, :1] - cosines + between[first, near]  # each error times the first
    losses = errors + SECOND_LIST_PENALTY * shared**2 / errors[:, :1]
    return first.ravel().copy(), near[np.arange(len(block)), 1 + losses[:, 1:].argmin(1)]


def nearest(index: faiss.Index, queries: np.ndarray, k: int) -> list[list[tuple[int, float]]]:
    """For each query, up to k rows and their cosines, best first.

    A row may be found in both its lists, and FAISS fills a short answer with -1: those go.
    """
    cosines, rows = index.search(unit(queries), 2 * k)
    answers = (
        dict(zip(*found, strict=True)) for found in zip(rows.tolist(), cosines.clip(max=1).tolist(), strict=True)
    )
    return [[(row, cosine) for row, cosine in answer.items() if row >= 0][:k] for answer in answers]


def write_index(index: faiss.Index, path: Path) -> None:
    with path.open("wb") as file:  # through Python, so that a full disk is an OSError
        faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))


def read_index(path: Path) -> faiss.Index:
    return faiss.read_index(str(path))
