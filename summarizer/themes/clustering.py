"""Divide a sample of tweets into as many groups as it has subjects."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.themes.space import Points

MOST_THEMES = 20
STARTS = 120
ROUNDS = 5
NEIGHBOURS = 15
NEAR_COPY = 0.8
LEAST_GAIN = 0.004
"""Two groups stay apart if that brings the average tweet this much nearer its centre."""
CONTEXT = 2


def cluster(points: Points, weights: Floats) -> tuple[Ints, Matrix]:
    """Each point's group, and its cosine with the centre of each group."""
    cosines = points.cosines()
    weights = weights / np.sqrt((cosines > NEAR_COPY).sum(axis=1).clip(1))
    groups = cosines[:STARTS].argmax(axis=0)
    context = _context(cosines)

    def sums(groups: Ints) -> Matrix:
        return points.sums(membership(groups, weights) @ context)

    def refined(groups: Ints) -> Ints:
        for _ in range(ROUNDS):
            groups = (context @ points.dot(unit_rows(sums(groups)))).argmax(axis=1)
        return np.unique(groups, return_inverse=True)[1]

    groups = refined(groups)
    groups = refined(_merged(sums(groups), LEAST_GAIN * weights.sum())[groups])
    return groups, context @ points.dot(unit_rows(sums(groups)))


def membership(groups: Ints, weights: Floats) -> csr_array:
    """A row for each group, with the weight of each of its members."""
    return csr_array((weights.astype(np.float32), (groups, np.arange(len(groups)))))


def _context(cosines: Matrix) -> csr_array:
    """A tweet is too short to judge alone. This blends each with its nearest neighbours."""
    count = len(cosines)
    k = min(NEIGHBOURS, count // 10 + 1)
    np.fill_diagonal(cosines, 0)
    nearest = cosines.argpartition(-k, axis=1)[:, -k:]
    values = np.take_along_axis(cosines, nearest, axis=1).clip(0)
    values *= CONTEXT / values.sum(axis=1, keepdims=True).clip(1e-6)
    blend = csr_array((values.ravel(), nearest.ravel(), k * np.arange(count + 1)), cosines.shape)
    return (blend + eye_array(count, dtype=np.float32)) / np.float32(1 + CONTEXT)


def _merged(sums: Matrix, least_gain: float) -> Ints:
    """Join the two groups that lose least by it, until all differ enough. Gives each one's new group."""
    products = (sums @ sums.T).astype(float)
    groups = np.arange(len(sums))
    while len(products) > 1:
        squares = products.diagonal()
        lengths = np.sqrt(squares)
        losses = (
            lengths[:, None]
            + lengths
            - np.sqrt((squares[:, None] + squares + 2 * products).clip(0))
        )
        np.fill_diagonal(losses, np.inf)
        one, other = sorted(divmod(int(losses.argmin()), len(losses)))
        if losses[one, other] > least_gain and len(products) <= MOST_THEMES:
            break
        products[one] += products[other]
        products[:, one] += products[:, other]
        products = np.delete(np.delete(products, other, 0), other, 1)
        groups[groups == other] = one
        groups -= groups > other
    return groups
