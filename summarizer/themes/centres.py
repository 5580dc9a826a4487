"""The centres of groups of sampled tweets, and how near other tweets are to them."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from summarizer.arrays import Floats, Matrix, unit_rows
from summarizer.pile.space import Points, Space


class Sample:
    """The weighted points of a space's sample.

    A tweet is too short to judge alone. *In context*, each of its words stands for the sampled
    tweets that use that word. The tweet itself keeps the share that its words do not have.
    """

    def __init__(self, space: Space, weights: Floats) -> None:
        self.space, self.points = space, space.points(space.sample)
        self.weights = weights.astype(np.float32)
        self._mean = self.points.sums(averaging(csr_array(self.weights[None])))
        self._users = averaging(self.points.words.T.tocsr())

    def centres(self, members: csr_array) -> Matrix:
        """The direction in which each group (a row) lies from the mean of the whole sample."""
        return self._directions(csr_array(members * self.weights))

    def contexts(self, members: csr_array) -> Matrix:
        """The same in context. Each text counts once, so that no viral one links two subjects."""
        words, own = _shares(self.points)
        return self._directions(members @ words @ self._users + members @ own)

    def cosines(self, centres: Matrix, points: Points | None = None) -> Matrix:
        """Of each point (a row) with each centre, less the sample's mean cosine with it."""
        return (self.points if points is None else points).dot(centres) - self._mean @ centres.T

    def nearness(self, centres: Matrix, points: Points) -> Matrix:
        """The `cosines` of some points in context."""
        words, own = _shares(points)
        of_words = self._users @ self.cosines(centres)
        nearness: Matrix = words @ of_words + own @ self.cosines(centres, points)
        return nearness

    def _directions(self, members: csr_array) -> Matrix:
        return unit_rows(self.points.sums(averaging(members)) - self._mean)


def _shares(points: Points) -> tuple[csr_array, csr_array]:
    """The share of each point that each word has, and a diagonal with what they leave."""
    words = points.words.power(2)
    return words, diags_array(1 - words.sum(axis=1), format="csr")


def averaging(matrix: csr_array) -> csr_array:
    """The same rows, each scaled to add up to 1."""
    scaled: csr_array = diags_array(1 / matrix.sum(axis=1).clip(1e-9), format="csr") @ matrix
    return scaled
