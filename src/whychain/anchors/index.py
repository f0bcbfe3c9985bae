"""A FAISS cosine index whose type follows its size."""

import math
import sys
from pathlib import Path

import faiss
import numpy as np

if sys.platform == "darwin":  # there, faiss and torch each bring an OpenMP runtime, and two thread pools crash
    faiss.omp_set_num_threads(1)

EXACT_UP_TO = 20_000
ROWS_PER_BLOCK = 50_000
ROWS_PER_LIST = 40  # to place the lists' centres
LISTS_SEARCHED = 64
CANDIDATES_PER_RESULT = 4


def unit(vectors: np.ndarray) -> np.ndarray:
    vectors = np.array(vectors, np.float32, order="C")
    faiss.normalize_L2(vectors)
    return vectors


def build_index(vectors: np.ndarray) -> faiss.Index:
    """Index the rows of (events, width), which may lie on disk.

    A large index scans 4-bit codes in the nearest lists, then ranks the candidates again by their 8-bit vectors.
    """
    count, width = vectors.shape
    if count <= EXACT_UP_TO or width % 2:
        index = faiss.IndexFlatIP(width)
    else:
        lists = min(round(4 * math.sqrt(count)), count // ROWS_PER_LIST)
        index = faiss.index_factory(width, f"IVF{lists},PQ{width // 2}x4fs,Refine(SQ8)", faiss.METRIC_INNER_PRODUCT)
        sample = np.random.default_rng(0).choice(count, lists * ROWS_PER_LIST, replace=False)
        index.train(unit(vectors[np.sort(sample)]))
        faiss.extract_index_ivf(index).nprobe = LISTS_SEARCHED
        index.k_factor = CANDIDATES_PER_RESULT
    for start in range(0, count, ROWS_PER_BLOCK):
        index.add(unit(vectors[start : start + ROWS_PER_BLOCK]))
    return index


def nearest(index: faiss.Index, queries: np.ndarray, k: int) -> list[list[tuple[int, float]]]:
    """For each query, up to k rows and their cosines, best first. FAISS fills a short list with -1: those go."""
    cosines, rows = index.search(unit(queries), k)
    return [
        [(row, min(cosine, 1.0)) for row, cosine in zip(*found, strict=True) if row >= 0]
        for found in zip(rows.tolist(), cosines.tolist(), strict=True)
    ]


def write_index(index: faiss.Index, path: Path) -> None:
    with path.open("wb") as file:  # through Python, so that a full disk is an OSError
        faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))


def read_index(path: Path) -> faiss.Index:
    return faiss.read_index(str(path))
