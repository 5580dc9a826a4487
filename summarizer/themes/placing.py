"""Put every text in the group that it fits, or in none."""

import numpy as np

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.themes.clustering import Clusters, membership
from summarizer.themes.space import Points, Space

LEAST_FIT = 0.1
"""A tweet belongs to a theme from this cosine with the centre of the theme's other tweets."""
BLOCK_SIZE = 4000


def place(space: Space, sample: Points, clusters: Clusters, rest: Ints) -> tuple[Ints, Floats]:
    """The group or -1 of each point of the sample and then of each row, and how the points fit."""
    sums = sample.sums(membership(clusters.groups, clusters.weights))
    fit = _fit_without_itself(sample, clusters, sums)
    placed = [np.where((fit >= LEAST_FIT) | (len(sample) == 1), clusters.groups, -1)]
    centres = unit_rows(sums)
    centres[~np.isin(range(len(centres)), placed[0])] = 0
    for start in range(0, len(rest), BLOCK_SIZE):
        cosines = space.points(rest[start : start + BLOCK_SIZE]).dot(centres)
        placed.append(np.where(cosines.max(axis=1) >= LEAST_FIT, cosines.argmax(axis=1), -1))
    return np.concatenate(placed), fit


def _fit_without_itself(points: Points, clusters: Clusters, sums: Matrix) -> Floats:
    """Each point's cosine with its group, less one copy of itself: a lone tweet is no theme."""
    groups, copy = clusters.groups, clusters.copy_weights
    own = points.words.power(2).sum(axis=1) + np.square(points.meanings).sum(axis=1)
    products = points.dot(sums)[np.arange(len(groups)), groups]
    squares = np.square(sums).sum(axis=1)[groups] - 2 * copy * products + copy**2 * own
    fit: Floats = (products - copy * own) / np.sqrt(squares.clip(1e-3))
    return fit
