"""Tweets as points: the words that they use, side by side with what those mean."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from summarizer.arrays import SCRAMBLE, Floats, Ints, Matrix, unit_rows
from summarizer.paper.tfidf import count_matrix
from summarizer.pile.pool import Pool

MEANING = 0.3
"""The least share of a cosine that comes from word vectors. The rest is from the words."""
SHARED = 0.2
"""What is left of the words and the meaning that all tweets share.

They tell no tweets apart, but in a pile about one thing they are what holds the tweets together.
"""
DIRECTIONS = 64
FEW = 40
"""The mean of so few tweets is half chance, so only half of it counts as shared."""


@dataclass(frozen=True)
class Points:
    """A row for each tweet, in a sparse and a dense part. Together they have length 1 at most."""

    words: csr_array
    meanings: Matrix

    def __len__(self) -> int:
        return len(self.meanings)

    def sums(self, weights: csr_array) -> Matrix:
        """A weighted sum of the points for each row of `weights`."""
        return np.hstack([(weights @ self.words).toarray(), weights @ self.meanings])

    def dot(self, vectors: Matrix) -> Matrix:
        """Each point (a row) times each of some vectors like those of `sums` (a column)."""
        words, meanings = np.hsplit(vectors, [self.words.shape[1]])
        products: Matrix = self.words @ words.T + self.meanings @ meanings.T
        return products

    def cosines(self) -> Matrix:
        """Between every two points."""
        products: Matrix = (self.words @ self.words.T).toarray()
        products += self.meanings @ self.meanings.T
        return products


@dataclass(frozen=True)
class Space:
    """Places any of a pool's tweets, in terms that were chosen on a sample of them."""

    pool: Pool
    uses: csr_array
    """For each tweet, a 1 for each of its stems that two tweets of the sample use."""
    lengths: Ints
    """How many stems each tweet has in all."""
    rarity: Matrix
    mean: Matrix
    basis: Matrix | None = None

    @classmethod
    def around(cls, pool: Pool, sample: Ints, weights: Floats) -> Self:
        uses = _stems(pool)
        users = np.bincount(uses[sample].indices, minlength=uses.shape[1])
        shared = np.flatnonzero(users > 1)
        rarity = (SHARED + np.log(len(sample) / users[shared])).astype(np.float32)
        mean = (weights @ pool.embeddings(sample) / (weights.sum() + FEW)).astype(np.float32)
        return cls(pool, uses[:, shared], np.diff(uses.indptr).astype(np.intp), rarity, mean)

    def shortened(self, sample: Ints) -> Self:
        """With only the main directions of the sample's meanings, which is far quicker."""
        if self.pool.own_vectors is not None:
            return self
        meanings = self.pool.embeddings(sample)
        basis = np.linalg.eigh(meanings.T @ meanings).eigenvectors[:, -DIRECTIONS:]
        kept = np.linalg.norm(meanings @ basis, axis=1).mean() or 1
        return replace(self, mean=self.mean @ basis / kept, basis=basis)

    def points(self, rows: Ints) -> Points:
        words = self.uses[rows] @ diags_array(self.rarity)
        meanings = self.pool.embeddings(rows, self.basis)
        # Meaning fills in for the words that a tweet shares with no other. Version 1 packed none.
        wording = (1 - MEANING) * np.diff(words.indptr) / self.lengths[rows].clip(1)
        shares = ((1 - wording) * meanings.any(axis=1)).astype(np.float32)
        meanings -= (1 - SHARED) * self.mean
        unit_rows(meanings)[:] *= np.sqrt(shares)[:, None]
        return Points(_scaled(words, np.sqrt(1 - shares)), meanings)


def _stems(pool: Pool) -> csr_array:
    """Which content words each tweet uses. The caller's own vectors stand alone."""
    words = pool.words
    counted = ~words.is_stop & (pool.own_vectors is None)
    uses = count_matrix(words.stems[counted] * SCRAMBLE, words.rows[counted], len(pool)).tocsr()
    uses.data[:] = 1
    return uses


def _scaled(matrix: csr_array, lengths: Matrix) -> csr_array:
    """The same rows at these lengths."""
    scaled: csr_array = (
        diags_array(lengths / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix
    )
    return scaled
