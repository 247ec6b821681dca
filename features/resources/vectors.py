"""Word vectors from raw text, from which the lexicon takes its word classes."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from antecede.corpus.io.running_text import RunningText

Vectors = tuple[list[str], NDArray[np.float32]]
"""Words, and a row for each."""

# Each position has its own columns: order matters more to syntax than topic does.
_OFFSETS = (-2, -1, 1, 2)


def build_vectors(
    text: RunningText, *, size: int = 32_000, contexts: int = 3_000, width: int = 64, seed: int = 0
) -> Vectors:
    """The commonest lower-cased words, and a low-rank view of their neighbours' association."""
    text = text.renumbered([word.lower() for word in text.vocabulary])
    by_frequency = np.argsort(-np.bincount(text.tokens), kind="stable")
    ranks = np.argsort(by_frequency).astype(np.int32)[text.tokens]
    size, contexts = min(size, len(by_frequency)), min(contexts, len(by_frequency))
    blocks = [_association(ranks, offset, size, contexts) for offset in _OFFSETS]
    matrix = normalize(sparse.hstack(blocks, format="csr"))
    left, strengths, _ = randomized_svd(matrix, width, random_state=seed)
    vectors = left * np.sqrt(strengths)
    vectors = normalize(vectors - vectors.mean(axis=0)) * np.sqrt(width) / 2
    words = [text.vocabulary[number] for number in by_frequency[:size]]
    # Rounding keeps the classes from depending on the machine's last digits.
    return words, vectors.astype(np.float16).astype(np.float32)


def _association(
    ranks: NDArray[np.int32], offset: int, size: int, contexts: int
) -> sparse.csr_matrix:
    """Positive pointwise mutual information of each word with the word `offset` places away."""
    neighbours = np.roll(ranks, -offset)
    known = (ranks < size) & (neighbours < contexts)
    cells, counts = np.unique(ranks[known] * contexts + neighbours[known], return_counts=True)
    rows, columns = np.divmod(cells, contexts)
    row_totals = np.bincount(rows, counts)
    smoothed = np.bincount(columns, counts) ** 0.75
    association = np.log(counts / row_totals[rows] / (smoothed / smoothed.sum())[columns])
    # A pair seen once is weak evidence, however surprising.
    weights = np.maximum(association + 1, 0) * counts / (counts + 1)
    return sparse.csr_matrix((weights, (rows, columns)), shape=(size, contexts), dtype=np.float32)
