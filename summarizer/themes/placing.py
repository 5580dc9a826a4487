"""Put every text in the group that it fits, or in none."""

import numpy as np

from summarizer.arrays import Floats, Ints, unit_rows
from summarizer.pile.space import Points, Space
from summarizer.themes.clustering import Clusters, membership

LEAST_FIT = 0.1
"""A tweet belongs to a theme from this cosine with the centre of the theme's other tweets."""
BLOCK_SIZE = 50_000


def place(space: Space, points: Points, clusters: Clusters, rows: Ints) -> tuple[Ints, Floats]:
    """Each row's group or -1, and how well the points fit theirs. They are the first rows."""
    sample, rest = np.split(rows, [len(points)])
    fit = _fit_without_itself(points, clusters)
    placed = [np.where((fit >= LEAST_FIT) | (len(points) == 1), clusters.groups, -1)]
    if len(rest):
        space = space.shortened()
        members = membership(clusters.groups, clusters.weights * (placed[0] >= 0))
        centres = unit_rows(space.points(sample).sums(members))
        for start in range(0, len(rest), BLOCK_SIZE):
            cosines = space.points(rest[start : start + BLOCK_SIZE]).dot(centres)
            placed.append(np.where(cosines.max(axis=1) >= LEAST_FIT, cosines.argmax(axis=1), -1))
    return np.concatenate(placed), fit


def _fit_without_itself(points: Points, clusters: Clusters) -> Floats:
    """Each point's cosine with its group, less one copy of itself: a lone tweet is no theme."""
    groups, copy = clusters.groups, clusters.copy_weights
    sums = points.sums(membership(groups, clusters.weights))
    own = points.words.power(2).sum(axis=1) + np.square(points.meanings).sum(axis=1)
    products = points.dot(sums)[np.arange(len(groups)), groups]
    squares = np.square(sums).sum(axis=1)[groups] - 2 * copy * products + copy**2 * own
    fit: Floats = (products - copy * own) / np.sqrt(squares.clip(1e-3))
    return fit
