"""Each code's share of the tweets, corrected by a random check, with a 95% interval.

The estimate is prediction-powered (Angelopoulos and others, Science 2023, and their PPI++): the
share in the check, adjusted by how the model's scores there differ from those of all the tweets.
A poor model widens the interval, and does not bias the share.
"""

from dataclasses import dataclass

import numpy as np

from summarizer.arrays import Floats, Ints

Z = 1.959964
"""95% of a normal distribution lies within so many standard deviations of its mean."""


@dataclass(frozen=True, slots=True)
class Share:
    value: float
    low: float
    high: float


def estimate_shares(known: Floats, guessed: Floats, scores: Floats, answers: Ints) -> list[Share]:
    """A share for each code, from two counts for each code and from the check.

    `known` counts the tweets that people coded before the check, which need no estimate.
    `guessed` sums the model's probabilities over the other tweets. For each of those in the
    check, `scores` has a row of probabilities, and `answers` the person's code.
    """
    others = round(float(guessed.sum()))
    if len(answers):
        estimates = _corrected(guessed / others, others, scores, np.eye(len(known))[answers])
    else:
        estimates = np.array([guessed / max(others, 1), np.zeros_like(known), np.ones_like(known)])
    shares = (known + others * estimates) / (known.sum() + others)
    return [Share(*each) for each in shares.T.tolist()]


def _corrected(means: Floats, population: int, scores: Floats, truth: Floats) -> Floats:
    """Three rows: the shares, and the low and high ends of their intervals."""
    size, centred = len(truth), scores - scores.mean(axis=0)
    # One slope for all codes keeps their sum at 1, and is steadier than a rare code's own.
    slope = np.clip((centred * truth).sum() / max((centred**2).sum(), 1e-9), 0, 1)
    values = (truth.mean(axis=0) + slope * (means - scores.mean(axis=0))).clip(0)
    values /= values.sum()
    # The model is worth a larger check: as much larger as it explains of the answers' variance.
    # Both variances get one imagined error, lest a few lucky guesses pass for a perfect model.
    errors = (truth - slope * scores).var(axis=0)
    gain = (truth.var(axis=0) + 1 / size) / (errors + 1 / size)
    # Wilson's interval, since the normal one misses a rare code's share far too often.
    spread = Z**2 * max(0, 1 - size / population) / (size * gain)
    middle = (values + spread / 2) / (1 + spread)
    half = np.sqrt(spread * values * (1 - values) + spread**2 / 4) / (1 + spread)
    return np.array([values, (middle - half).clip(0, values), (middle + half).clip(values, 1)])
