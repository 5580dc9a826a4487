"""TF-IDF vectors and their cosine (formulas 2–4)."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from summarizer.arrays import Floats, Hashes, run_starts
from summarizer.pile.batch import Batch


def count_matrix(keys: Hashes, rows: NDArray[np.uint32], height: int) -> csc_array:
    """How often each key (a column) occurs in each row.

    The row overwrites each key's low bits, so that one plain sort builds the whole matrix.
    """
    bits = height.bit_length()
    keys >>= bits
    keys <<= bits
    keys |= rows
    keys.sort()
    is_first = run_starts(keys)
    keys, repeats = keys[is_first], np.flatnonzero(~is_first)
    counts = np.ones(len(keys), dtype=np.float32)
    np.add.at(counts, repeats - np.arange(len(repeats)) - 1, np.float32(1))
    indices = keys.astype(np.int32)
    indices &= (1 << bits) - 1
    keys >>= bits
    bounds = np.append(np.flatnonzero(run_starts(keys)), len(keys)).astype(np.int32)
    return csc_array((counts, indices, bounds), shape=(height, len(bounds) - 1))


class Vectors:
    """A unit-length TF-IDF row for each tweet, less the terms that link it to no other."""

    def __init__(self, tweets: Batch) -> None:
        is_term = tweets.tokens["form"] != 0
        matrix = count_matrix(tweets.token_keys()[is_term], tweets.rows[is_term], len(tweets))
        frequencies = np.diff(matrix.indptr)
        matrix.data = matrix.data * np.repeat(np.log(len(tweets) / frequencies), frequencies)
        lengths = np.sqrt(np.bincount(matrix.indices, matrix.data**2, minlength=len(tweets)))
        # Dropping terms only now keeps the cosines, and leaves an isolated tweet exactly empty.
        self.by_term: csc_array = matrix[:, (frequencies > 1) & (frequencies < len(tweets))]
        self.by_term.data /= lengths[self.by_term.indices]

    @cached_property
    def by_tweet(self) -> csr_array:
        return self.by_term.tocsr()

    def similarities(self, row: int) -> Floats:
        """Formula 4 between one tweet and each of them; 0 for itself."""
        entries = slice(*self.by_tweet.indptr[row : row + 2])
        result: Floats = (
            self.by_term[:, self.by_tweet.indices[entries]] @ self.by_tweet.data[entries]
        )
        result[row] = 0
        return result
