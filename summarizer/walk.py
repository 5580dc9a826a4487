"""The weighted random walk (formulas 5–9), without building its graph."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csc_array

from summarizer.arrays import Floats

MAX_STEPS = 1000


def walk(vectors: csc_array, weights: Floats, damping: float, tolerance: float) -> Floats:
    """Solve formula 6 with the edges of formula 8, to a relative error of `tolerance` at most.

    The chain is reversible, so its eigenvalues are real and Chebyshev's acceleration applies:
    it takes about a third of the steps of the paper's plain iteration.
    """
    if not len(weights):
        return np.zeros(0)
    spread = _similarity_operator(vectors, weights)
    totals = spread(weights)
    # A tweet with no neighbour passes its score to no one (formula 5).
    shares = np.divide(damping, totals, out=np.zeros_like(totals), where=totals > 0)
    restart = (1 - damping) / len(weights)

    previous = scores = np.full(len(weights), 1 / len(weights))
    momentum = 2.0
    for step in range(MAX_STEPS):
        following = weights * spread(scores * shares) + restart
        # Scores are linear in the restart, so a change this small bounds each one's error.
        if np.abs(following - scores).max() <= tolerance * restart:
            break
        if step:
            momentum = 1 / (1 - damping**2 * momentum / 4)
            following = previous + momentum * (following - previous)
        previous, scores = scores, following
    return np.where(totals > 0, following.clip(restart), restart)


def _similarity_operator(vectors: csc_array, weights: Floats) -> Callable[[Floats], Floats]:
    """Multiplication by the matrix of cosines, with its diagonal zeroed.

    That is X·(Xᵀ·v) less each tweet's own part. But taking a celebrity's weight back out of a
    sum leaves only rounding error where its neighbours were. So each term's heaviest tweet is
    kept out of the sum in the first place.
    """
    frequencies = np.diff(vectors.indptr)
    entry_weights = weights[vectors.indices]
    heaviest = np.maximum.reduceat(entry_weights, vectors.indptr[:-1])
    tied = np.flatnonzero(entry_weights == np.repeat(heaviest, frequencies))
    leads = tied[tied.searchsorted(vectors.indptr[:-1])]
    lead_rows, lead_values = vectors.indices[leads].astype(np.intp), vectors.data[leads]

    rest = csc_array((vectors.data.copy(), vectors.indices, vectors.indptr), shape=vectors.shape)
    rest.data[leads] = 0
    transposed = rest.T
    own = np.bincount(rest.indices, rest.data**2, minlength=len(weights))

    def multiply(values: Floats) -> Floats:
        sums = transposed @ values
        result: Floats = rest @ (sums + lead_values * values[lead_rows])
        result -= own * values
        np.add.at(result, lead_rows, lead_values * sums)
        return result

    return multiply
