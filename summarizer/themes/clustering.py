"""Divide a sample of tweets into as many groups as it has subjects."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.pile.space import Points

MOST_THEMES = 20
SAMENESS = (0.3, 0.75)
"""The mean cosine of two tweets' meanings, up to which a pile may have the most themes, and from
which it has one."""
STARTS = 120
ROUNDS = 5
NEIGHBOURS = 15
CONTEXT = 2 / 3
"""How much of a tweet's place is decided by its neighbours."""
NEAR_COPY = 0.7
COPY_DISCOUNT = 0.6
"""The say of each of n near copies, as of one headline, is divided by n to this power."""
LEAST_GAIN = 0.003
"""Two groups stay apart only if that raises the mean cosine of tweet and centre by this much."""
CHANCE_GAIN = 1.6
"""What any split gains by chance, in all. It matters only in a small pile."""
SAME_WORDS = 0.5
SAME_MEANING = 0.91
"""Two groups tell one story if their words, or else all that they mean, have such a cosine."""


class Clusters(NamedTuple):
    groups: Ints
    weights: Floats
    """Each point's say, less for having near copies."""
    copy_weights: Floats
    """The say that it would have if it were not retweeted."""
    centrality: Matrix
    """How near each point and its neighbours are to the centre of its group."""


def cluster(points: Points, weights: Floats, meanings: Matrix) -> Clusters:
    """Spherical k-means from too many starts, whose groups are then joined.

    `meanings` has what each tweet means as a whole, with the part that all of them share.
    """
    cosines = points.cosines()
    copy_weights = (cosines > NEAR_COPY).sum(axis=1).clip(1) ** -COPY_DISCOUNT
    weights = weights * copy_weights
    groups = cosines[:STARTS].argmax(axis=0)
    in_context = _context(cosines)

    def sums(groups: Ints) -> Matrix:
        return points.sums(membership(groups, weights) @ in_context)

    def refined(groups: Ints) -> Ints:
        for _ in range(ROUNDS):
            nearness = in_context @ points.dot(unit_rows(sums(groups)))
            groups = np.unique(nearness.argmax(axis=1), return_inverse=True)[1]
        return groups

    groups = refined(groups)
    most = _most_themes(meanings)
    groups = refined(
        _join_nearest(sums(groups), LEAST_GAIN * weights.sum() + CHANCE_GAIN, most)[groups]
    )
    # A large story gains from any split, however little its halves differ.
    words = (membership(groups, weights) @ points.words).toarray()
    groups = _join_alike(words, SAME_WORDS)[groups]
    groups = _join_alike(membership(groups, weights) @ meanings, SAME_MEANING)[groups]
    centrality = (in_context @ points.dot(unit_rows(sums(groups))))[np.arange(len(groups)), groups]
    return Clusters(groups, weights, copy_weights, centrality)


def membership(groups: Ints, weights: Floats) -> csr_array:
    """A row for each group, with the weight of each of its members."""
    return csr_array((weights.astype(np.float32), (groups, np.arange(len(groups)))))


def _most_themes(meanings: Matrix) -> int:
    """Fewer for a small pile, and for one whose tweets all mean much the same."""
    mean = meanings.mean(axis=0)
    varied = float(np.interp(mean @ mean, SAMENESS, (MOST_THEMES, 1)))
    return math.ceil(min(varied, 1.5 * math.sqrt(len(meanings))))


def _context(cosines: Matrix) -> csr_array:
    """A tweet is too short to judge alone. This blends each with its nearest neighbours."""
    count = len(cosines)
    k = min(NEIGHBOURS, count // 20 + 1)
    np.fill_diagonal(cosines, 0)
    nearest = cosines.argpartition(-k, axis=1)[:, -k:]
    values = np.take_along_axis(cosines, nearest, axis=1).clip(0)
    values *= CONTEXT / values.sum(axis=1, keepdims=True).clip(1)
    blend = csr_array((values.ravel(), nearest.ravel(), k * np.arange(count + 1)), cosines.shape)
    return blend + (1 - CONTEXT) * eye_array(count, dtype=np.float32)


class _Groups:
    """Groups being joined two at a time, known by the products of their sums."""

    def __init__(self, sums: Matrix) -> None:
        self.products: Floats = (sums @ sums.T).astype(float)
        self.labels: Ints = np.arange(len(sums))
        """What each of the first groups is now part of."""

    def join(self, costs: Floats, limit: float) -> bool:
        """Join the cheapest two, if they cost less than the limit."""
        np.fill_diagonal(costs, np.inf)
        one, other = sorted(divmod(int(costs.argmin()), len(costs)))
        if not costs[one, other] < limit:
            return False
        self.products[one] += self.products[other]
        self.products[:, one] += self.products[:, other]
        self.products = np.delete(np.delete(self.products, other, 0), other, 1)
        self.labels[self.labels == other] = one
        self.labels -= self.labels > other
        return True

    def losses(self) -> Floats:
        """|a| + |b| − |a + b|: how much of its members' summed cosines each union would lose.

        That alone would join two small strangers before two halves of a large story, so it is
        multiplied by the squared distance between the centres.
        """
        squares = self.products.diagonal()
        unions = (squares[:, None] + squares + 2 * self.products).clip(0)
        losses: Floats = np.add.outer(np.sqrt(squares), np.sqrt(squares)) - np.sqrt(unions)
        return losses * 2 * (1 - self.cosines())

    def cosines(self) -> Floats:
        lengths = np.sqrt(self.products.diagonal()).clip(1e-9)
        cosines: Floats = self.products / np.outer(lengths, lengths)
        return cosines


def _join_nearest(sums: Matrix, least_gain: float, most: int) -> Ints:
    groups = _Groups(sums)
    while groups.join(groups.losses(), np.inf if len(groups.products) > most else least_gain):
        pass
    return groups.labels


def _join_alike(sums: Matrix, cosine: float) -> Ints:
    groups = _Groups(sums)
    while groups.join(1 - groups.cosines(), 1 - cosine):
        pass
    return groups.labels
