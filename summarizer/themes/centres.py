"""The centres of groups of sampled tweets, and how near other tweets are to them."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Floats, Matrix, unit_rows
from summarizer.pile.space import Points, Space


class Sample:
    """Weighted points. A tweet is too short to judge alone, so each also has a *context*: the mean,
    over its words, of the sampled tweets that use the word.
    """

    def __init__(self, space: Space, weights: Floats) -> None:
        self.space, self.points = space, space.points(space.sample)
        self.weights = weights.astype(np.float32)
        self.has_words = space.embeddings.word_share > 0
        self._mean = self.points.sums(averaging(csr_array(self.weights[None])))
        self._users = averaging(self.points.words.T.tocsr())

    def centres(self, members: csr_array, *, in_context: bool = False) -> Matrix:
        """The direction in which each group (a row) lies from the mean of the whole sample."""
        members = averaging(csr_array(members * self.weights))
        if in_context and self.has_words:
            members = members @ averaging(self.points.words) @ self._users
        return unit_rows(self.points.sums(members) - self._mean)

    def cosines(self, centres: Matrix, points: Points | None = None) -> Matrix:
        """Of each point (a row) with each centre, less the sample's mean cosine with it."""
        return (self.points if points is None else points).dot(centres) - self._mean @ centres.T

    def nearness(self, centres: Matrix, points: Points) -> Matrix:
        """The `cosines` of some points, averaged with those of their contexts."""
        context = averaging(points.words) @ (self._users @ self.cosines(centres))
        nearness: Matrix = (self.cosines(centres, points) + context) / 2
        return nearness


def averaging(matrix: csr_array) -> csr_array:
    """The same rows, each scaled to add up to 1."""
    scaled: csr_array = (matrix * (1 / matrix.sum(axis=1).clip(1e-9))[:, None]).tocsr()
    return scaled
