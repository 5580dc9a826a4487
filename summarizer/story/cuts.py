"""Cut a series of tweets where their rate or their content changes."""

import numpy as np

from summarizer.arrays import Floats, Ints, Matrix

MOST_PHASES = 9
BLOCKS = 200
"""A cut can fall only between this many blocks of about equally many tweets."""
LEAST_SHARE, FEWEST_TWEETS = 0.02, 5
"""The smallest phase."""
VOLUME = 0.15
"""The log-likelihood, for each tweet, that a change of rate must gain. Day and night gain less."""
CONTENT = 0.0006
"""The share of the variance of the tweets' vectors that a change of content must explain."""
BLUR = 0.1
"""Rates are not told apart within this share of the time that the middle half of a pile took."""
CHANCE_VOLUME, CHANCE_CONTENT = 5, 3
"""What any cut may gain by chance: so many times log n, and so many tweets' variance."""


def block_bounds(times: Floats) -> Ints:
    """Where each block of some sorted times begins, and the last one ends.

    The longest silences are bounds too, and no bound parts equal times.
    """
    even = times[np.arange(BLOCKS) * len(times) // BLOCKS]
    after_silence = times[1:][np.diff(times).argsort(kind="stable")[-BLOCKS // 4 :]]
    return np.append(np.unique(times.searchsorted(np.append(even, after_silence))), len(times))


def best_cuts(times: Floats, bounds: Ints, sums: Matrix, weights: Floats) -> Ints:
    """Those of `bounds` that bound phases.

    Each block has a row in `sums`, the weighted sum of its tweets' unit vectors, and a weight.
    """
    worth = _volume(times, bounds) + _content(sums, weights) - 1
    counts = bounds - bounds[:, None]
    worth[counts < min(len(times), max(FEWEST_TWEETS, LEAST_SHARE * len(times)))] = -np.inf
    return bounds[best_path(worth, MOST_PHASES)]


def best_path(worth: Floats, most: int) -> list[int]:
    """The path from the first index to the last, in at most so many steps, of greatest worth."""
    totals, sources = [worth[0]], []
    for _ in range(most - 1):
        through = totals[-1][:, None] + worth
        sources.append(through.argmax(axis=0))
        totals.append(through.max(axis=0))
    steps = int(np.argmax([total[-1] for total in totals]))
    path = [len(worth) - 1]
    for source in reversed(sources[:steps]):
        path.append(int(source[path[-1]]))
    return [0, *reversed(path)]


def _volume(times: Floats, bounds: Ints) -> Floats:
    """The Poisson log-likelihood of a phase from each bound to each other, in costs of a cut."""
    counts = (bounds - bounds[:, None]).clip(1)
    # A phase counts as this much longer, or each hourly batch of a collector would be one.
    gaps = np.diff(times)
    tick = gaps[gaps > 0].min() if gaps.any() else 1  # A day, where dates have no time.
    tick = max(tick, BLUR * np.ptp(np.quantile(times, [0.25, 0.75])))
    spans = times[bounds - 1] - times[bounds.clip(max=len(times) - 1), None]
    likelihood: Floats = counts * np.log(counts / (spans.clip(0) + tick))
    cost: float = max(VOLUME * len(times), CHANCE_VOLUME * np.log1p(len(times)))
    return likelihood / cost


def _content(sums: Matrix, weights: Floats) -> Floats:
    """The variance that the mean of such a phase explains, in costs of a cut."""
    running = np.pad(sums.cumsum(axis=0, dtype=float), ((1, 0), (0, 0)))
    weighed = np.append(0, weights.cumsum())
    products = running @ running.T
    squares = products.diagonal() + products.diagonal()[:, None] - 2 * products
    explained: Floats = squares / (weighed - weighed[:, None]).clip(weights[weights > 0].min())
    cost: float = max(CONTENT * weighed[-1], CHANCE_CONTENT)
    return explained / cost
