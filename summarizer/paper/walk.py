"""The weighted random walk (formulas 5–9), without listing the graph's edges."""

import numpy as np
from scipy.sparse import csc_array

from summarizer.arrays import Floats

MAX_STEPS = 1000


class Graph:
    """Tweets joined by their cosines, each with its weight from formula 9.

    With X the unit vectors, the cosines act on a vector v as X·(Xᵀ·v), less each tweet's own
    part. But taking a celebrity's weight back out of a sum leaves only rounding error where its
    neighbours were. So each term's heaviest tweet, its *lead*, is kept out of the sum.
    """

    def __init__(self, vectors: csc_array, weights: Floats) -> None:
        self.weights = weights
        starts = vectors.indptr[:-1]
        entry_weights = weights[vectors.indices]
        heaviest = np.maximum.reduceat(entry_weights, starts)
        tied = np.flatnonzero(entry_weights == np.repeat(heaviest, np.diff(vectors.indptr)))
        leads = tied[tied.searchsorted(starts)]
        self._lead_rows = vectors.indices[leads].astype(np.intp)
        self._lead_values = vectors.data[leads]

        values = vectors.data.copy()
        values[leads] = 0
        self._rest = csc_array((values, vectors.indices, vectors.indptr), shape=vectors.shape)
        self._transposed = self._rest.T
        self._own = np.bincount(vectors.indices, values**2, minlength=len(weights))

    def multiply(self, values: Floats) -> Floats:
        """For each tweet, the sum over the others of their value times their cosine with it."""
        sums = self._transposed @ values
        result: Floats = self._rest @ (sums + self._lead_values * values[self._lead_rows])
        result -= self._own * values
        np.add.at(result, self._lead_rows, self._lead_values * sums)
        return result


def walk(graph: Graph, damping: float, tolerance: float) -> Floats:
    """Solve formula 6 with the edges of formula 8, to a relative error of `tolerance` at most.

    The chain is reversible, so its eigenvalues are real and Chebyshev's acceleration applies to
    the paper's iteration.
    """
    count = len(graph.weights)
    if not count:
        return np.zeros(0)
    totals = graph.multiply(graph.weights)
    # A tweet with no neighbour passes its score to no one (formula 5).
    shares = np.divide(damping, totals, out=np.zeros(count), where=totals > 0)
    restart = (1 - damping) / count

    previous = scores = np.full(count, 1 / count)
    momentum = 2.0
    for step in range(MAX_STEPS):
        following = graph.weights * graph.multiply(scores * shares) + restart
        # Scores are linear in the restart, so a change this small bounds each one's error.
        if np.abs(following - scores).max() <= tolerance * restart:
            break
        if step:
            momentum = 1 / (1 - damping**2 * momentum / 4)
            following = previous + momentum * (following - previous)
        previous, scores = scores, following
    return following.clip(restart)
