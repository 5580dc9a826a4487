"""The one vector space in which the picks, the themes and the story compare tweets.

A tweet's vector has two parts: the TF-IDF of its content words' stems, and its embedding less the
mean of its language. Subtracting that removes the language, and what the whole pile is about.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from summarizer.arrays import Ints, Matrix, unit_rows
from summarizer.pile.embeddings import Embeddings

PRIOR_TWEETS = 5
"""A language's mean is drawn towards the pile's, and that towards 0, as by this many tweets."""
SHARED = 0.2
"""How much of the mean `points` keep. In a pile about one thing it holds the tweets together."""
DIRECTIONS = 64


@dataclass(frozen=True)
class Points:
    """A row for each tweet, in a sparse and a dense part. Together they have length 1 at most."""

    words: csr_array
    meanings: Matrix

    def __len__(self) -> int:
        return len(self.meanings)

    def __getitem__(self, rows: Ints | list[int]) -> Self:
        return type(self)(self.words[rows], self.meanings[rows])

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
    words: csr_array
    """Each tweet's TF-IDF vector."""
    embeddings: Embeddings
    languages: Ints
    """Each tweet's row in `means`."""
    means: Matrix
    word_shares: Matrix
    """How much shared words count in each language's `points`."""
    sample: Ints
    basis: Matrix | None = None

    @classmethod
    def fit(
        cls, stems: csc_array, embeddings: Embeddings, languages: NDArray[np.bytes_], sample: Ints
    ) -> Self:
        """The means are those of the `sample` rows."""
        codes, numbers = np.unique(languages.astype("S8").view("u8"), return_inverse=True)
        vectors = embeddings(sample)
        members = (numbers[sample] == np.arange(len(codes))[:, None]).astype(np.float32)
        prior = PRIOR_TWEETS * vectors.sum(axis=0) / (len(sample) + PRIOR_TWEETS)
        means = (members @ vectors + prior) / (members.sum(axis=1, keepdims=True) + PRIOR_TWEETS)
        shares = _word_shares(embeddings, codes.view("S8"), members.mean(axis=1))
        return cls(unit_vectors(stems), embeddings, numbers, means, shares, sample)

    def shortened(self) -> Self:
        """With only the main directions of the embeddings, which is quicker for very many rows.

        An encoder's first few directions would drown the others, so those are scaled down.
        """
        vectors = self.embeddings(self.sample)
        variances, basis = np.linalg.eigh(vectors.T @ vectors)
        if self.embeddings.is_encoder:
            basis *= (variances + variances.mean()).clip(1e-9) ** -0.25
        basis = basis[:, -DIRECTIONS:]
        kept = np.linalg.norm(vectors @ basis, axis=1).mean() or 1
        return replace(self, means=self.means @ basis / kept, basis=basis)

    def meanings(self, rows: Ints, shared: float = 0) -> Matrix:
        """The dense part of some tweets' vectors, at length 1, or 0 where there is no embedding."""
        vectors = self.embeddings(rows, self.basis)
        is_unknown = ~vectors.any(axis=1)
        vectors -= ((1 - shared) * self.means)[self.languages[rows]]
        vectors[is_unknown] = 0
        return unit_rows(vectors)

    def points(self, rows: Ints) -> Points:
        """Both parts side by side, for clustering, with the words that two sampled tweets use.

        The meaning takes up the length that the other words leave.
        """
        uses = np.bincount(self.words[self.sample].indices, minlength=self.words.shape[1])
        words, meanings = self.words[rows][:, uses > 1], self.meanings(rows, SHARED)
        # Tweets packed by version 1 have only their words.
        shares = np.where(meanings.any(axis=1), self.word_shares[self.languages[rows]], 1)
        words.data *= np.repeat(np.sqrt(shares), np.diff(words.indptr))
        meanings *= np.sqrt((1 - words.power(2).sum(axis=1)).clip(0))[:, None]
        return Points(words, meanings)


def _word_shares(embeddings: Embeddings, codes: NDArray[np.bytes_], shares: Matrix) -> Matrix:
    """For each language, given its code and its share of the tweets."""
    if embeddings.is_encoder:
        # Words part the languages, so they count as often as two tweets are in the same one.
        known = shares[codes != b""]
        same = known @ known / known.sum() ** 2 if known.any() else 1
        return np.full(len(codes), embeddings.word_share * same, np.float32)
    # The packaged vectors know only English, so in any other language the words decide.
    is_foreign = ~np.isin(codes, [b"", b"en"]) & (embeddings.word_share > 0)
    return np.where(is_foreign, 1, embeddings.word_share).astype(np.float32)


def unit_vectors(stems: csc_array, *, idf: bool = True) -> csr_array:
    """Each tweet's distinct stems as a vector of length 1, then less those that no other uses."""
    count, users = stems.shape[0], np.diff(stems.indptr)
    weights = np.log((1 + count) / users) if idf else np.ones(len(users))
    values = np.repeat(weights.astype(np.float32), users)
    values /= np.sqrt(np.bincount(stems.indices, values**2, count))[stems.indices]
    return csc_array((values, stems.indices, stems.indptr), stems.shape)[:, users > 1].tocsr()
