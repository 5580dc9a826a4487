"""Tweets as points: the words that they use, side by side with what those mean."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from summarizer.arrays import SCRAMBLE, Floats, Ints, Matrix, unit_rows
from summarizer.paper.tfidf import count_matrix
from summarizer.pile.pool import Pool
from summarizer.text import ACCOUNT, LINK
from summarizer.text.analysis import stem_key

MEANING = 0.4
"""The share of a cosine that comes from word vectors. The rest comes from the words themselves."""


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
        products: Matrix = self.meanings @ self.meanings.T
        products += (self.words @ self.words.T).toarray()
        return products


@dataclass(frozen=True)
class Space:
    """Places any of a pool's tweets, in terms that were chosen on a sample of them."""

    pool: Pool
    uses: csr_array
    """For each tweet, a 1 for each stem of the sample that it uses."""
    rarity: Matrix
    mean: Matrix
    """What all the tweets mean, which tells none of them apart."""

    @classmethod
    def around(cls, pool: Pool, sample: Ints, weights: Floats) -> Self:
        uses = _stems(pool)
        users = np.bincount(uses[sample].indices, minlength=uses.shape[1])
        shared = np.flatnonzero(users > 1)
        rarity = np.log((1 + len(sample)) / users[shared]).astype(np.float32)
        mean = np.average(pool.embeddings(sample), axis=0, weights=weights).astype(np.float32)
        return cls(pool, uses[:, shared], rarity, mean)

    def points(self, rows: Ints) -> Points:
        meanings = self.pool.embeddings(rows)
        is_known = meanings.any(axis=1)
        meanings -= self.mean
        meanings[~is_known] = 0
        share = (MEANING if self.pool._own_vectors is None else 1) * is_known
        words = self.uses[rows] @ diags_array(self.rarity)
        lengths = np.sqrt(words.power(2).sum(axis=1)).clip(1e-9)
        scales = (np.sqrt(1 - share) / lengths).astype(np.float32)
        unit_rows(meanings)
        meanings *= np.sqrt(share, dtype=np.float32)[:, None]
        return Points(diags_array(scales) @ words, meanings)


def _stems(pool: Pool) -> csr_array:
    tokens = pool.tweets.tokens
    is_content = (tokens["form"] != 0) & ~np.isin(tokens["stem"], [*map(stem_key, (LINK, ACCOUNT))])
    keys = tokens["stem"][is_content] * SCRAMBLE
    uses = count_matrix(keys, pool.tweets.rows[is_content], len(pool)).tocsr()
    uses.data[:] = 1
    return uses
