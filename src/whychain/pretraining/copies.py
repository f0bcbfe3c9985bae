"""Which texts are an item of a task, or a near copy of one."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer

from whychain.chunks.batching import batched
from whychain.graphs.terms import words
from whychain.graphs.text_terms import text_terms

SHARED = 0.7  # of the shorter text's terms
TEXTS_PER_CHUNK = 1024


def near_copies(texts: Sequence[str], items: Sequence[str]) -> np.ndarray:
    """For each text, whether it shares most of its terms with an item, or most of an item's. Order plays no part."""
    if not (texts and items):
        return np.zeros(len(texts), bool)
    terms = HashingVectorizer(
        analyzer=lambda text: text_terms(text) or words(text), binary=True, norm=None, n_features=2**24
    )
    known, found = terms.transform(items), []
    columns = known.T.tocsr()
    for chunk in batched(texts, TEXTS_PER_CHUNK):
        own = terms.transform(chunk)
        shared = (own @ columns).tocoo()
        shorter = np.minimum(own.getnnz(1)[shared.row], known.getnnz(1)[shared.col])
        found.append(np.isin(np.arange(len(chunk)), shared.row[shared.data >= SHARED * shorter]))
    return np.concatenate(found)
