"""A linear classifier on a tweet's words and meaning."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.pile.embeddings import Embeddings, GivenVectors, WordVectors
from summarizer.pile.pool import Pool
from summarizer.pile.space import Points

BUCKETS = 2**16
"""Words are hashed into so many columns, so that a text from outside the pool needs no others."""
SAMPLE_SIZE = 2000
DIRECTIONS = 96
BLOCK_SIZE = 20_000
"""How many tweets are scored at once. It bounds memory, and changes no result."""
MAX_EXAMPLES = 3000
"""Fitting takes the cube of their number in time, and more of them add little."""
PENALTY = 0.5
BALANCE = 0.75
"""An example weighs its code's rarity to this power. At 1, all codes would weigh the same."""
TEMPERATURE = 0.13
"""With it, the mean confidence after 100 examples is near the share of guesses that are right."""


@dataclass(frozen=True)
class Features:
    """Turns tweets into points: half TF-IDF of their words, and half their meaning.

    Unlike the space that compares tweets, it keeps stop words, emoji and words used only once:
    "not", "why" and "you" say nothing of a tweet's subject, and much of its tone.
    """

    idf: Matrix
    mean: Matrix
    basis: Matrix

    @classmethod
    def fit(cls, pool: Pool, sample: Ints) -> Self:
        users = np.bincount(_words(pool, sample).indices, minlength=BUCKETS)
        idf = 1 + np.log((1 + len(sample)) / (1 + users), dtype=np.float32)
        meanings = pool.embeddings(sample)
        # One more than their number, so that a lone tweet is not its own mean, and so nothing.
        mean = meanings.sum(axis=0) / (len(sample) + 1)
        meanings = meanings - mean
        variances, directions = np.linalg.eigh(meanings.T @ meanings)
        # The directions in which the tweets differ most are stretched. That is how the many
        # tweets without a code help the few examples.
        basis = directions * variances.clip(0) ** 0.25
        return cls(idf, mean, basis[:, -DIRECTIONS:].astype(np.float32))

    def points(self, pool: Pool, rows: Ints) -> Points:
        half = np.float32(np.sqrt(0.5))
        words = _words(pool, rows)
        words.data = self.idf[words.indices]
        lengths = np.sqrt(words.power(2).sum(axis=1))
        words.data *= half / np.repeat(lengths, np.diff(words.indptr))
        # A pool with no tweets does not know how wide its vectors are.
        embeddings = pool.embeddings(rows).reshape(len(rows), len(self.mean))
        meanings = embeddings @ self.basis - self.mean @ self.basis
        return Points(words, half * unit_rows(meanings))


@dataclass(frozen=True)
class Classifier:
    """Ridge regression of a score for each code. Codes are numbered from 0."""

    coefficients: Matrix
    intercepts: Floats
    """Minus infinity for a code that has no example."""

    @classmethod
    def fit(cls, examples: Points, codes: Ints, length: int, weights: Floats | None = None) -> Self:
        """From at least one example, and `length` codes."""
        weights = np.ones(len(codes)) if weights is None else weights
        totals = np.bincount(codes, weights, length)
        weights = weights / totals[codes] ** BALANCE
        weights /= weights.mean()
        targets = np.eye(length)[codes]
        means = weights @ targets / len(codes)
        # There are fewer examples than features, so the dual form is the smaller system.
        dual = np.linalg.solve(examples.cosines() + np.diag(PENALTY / weights), targets - means)
        coefficients = examples.sums(csr_array(dual.T.astype(np.float32)))
        return cls(coefficients, np.where(totals > 0, means, -np.inf))

    def probabilities(self, points: Points) -> Matrix:
        """A row for each point, and a column for each code."""
        scores = (points.dot(self.coefficients) + self.intercepts) / TEMPERATURE
        odds = np.exp(scores - scores.max(axis=1, keepdims=True), dtype=np.float32)
        probabilities: Matrix = odds / odds.sum(axis=1, keepdims=True)
        return probabilities


def estimated_embeddings(others: Pool, like: Pool) -> Embeddings:
    """Embeddings for some other tweets, in the coordinates of a pool whose encoder is not at hand.

    They are a ridge regression on the word vectors, fitted on that pool's tweets.
    """
    rows, wanted = np.arange(len(like)), np.arange(len(others))
    words = WordVectors(like.tweets)(rows)
    gram = words.T @ words + PENALTY / 5 * np.eye(words.shape[1])
    mapping = np.linalg.solve(gram, words.T @ like.embeddings(rows))
    return GivenVectors(WordVectors(others.tweets)(wanted) @ mapping, wanted)


def blocks(rows: Ints) -> list[Ints]:
    return np.array_split(rows, 1 + len(rows) // BLOCK_SIZE)


def most_doubtful(probabilities: Matrix) -> Ints:
    """All rows, first those whose two likeliest codes are closest. Ties keep their order."""
    # With the padding and the floor, a row of zeros is as doubtful as can be.
    ranked = np.sort(np.pad(probabilities, [(0, 0), (2, 0)]), axis=1).clip(1e-30)
    return np.argsort(-ranked[:, -2] / ranked[:, -1], kind="stable")


def _words(pool: Pool, rows: Ints) -> csr_array:
    """Which buckets the words of each of some tweets fall in."""
    words = pool.tweets.take(rows).words()
    places = words.rows, words.stems % BUCKETS
    return csr_array((np.ones(len(words.rows), np.float32), places), (len(rows), BUCKETS))
