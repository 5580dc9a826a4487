"""How strongly one of two things is preferred, and how sure that is."""

import math

import numpy as np
from scipy import special

from tweetsearch.statistics.estimates import LEVEL, Estimate
from tweetsearch.statistics.ratings import Floats

UPPER = (1 + LEVEL) / 2


def one_rater(wins: int, ties: int, losses: int) -> Estimate:
    """Formula 18 over the queries rated, with Wilson's interval and the sign test."""
    rated = wins + ties + losses
    interval = wilson(wins / rated, rated, float(special.ndtri(UPPER)))
    return Estimate(wins / rated, interval, sign_test(wins, losses))


def sign_test(wins: int, losses: int) -> float | None:
    """The exact two-sided p, with ties left out."""
    if not wins + losses:
        return None
    return min(1.0, 2 * float(special.bdtr(min(wins, losses), wins + losses, 0.5)))


def wilson(share: float, size: float, critical: float) -> tuple[float, float]:
    pull = critical**2 / size
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - half), min(1.0, centre + half)


def overall(scores: Floats) -> Estimate:
    """The mean share across queries, tested against a half.

    `scores` has a row for each rater and a column for each query, from 0 to 1, with NaN for gaps.
    Votes on one query are alike, and so are one rater's. The interval is therefore Wilson's for
    the number of independent votes that would be as precise, and the test is its inverse.
    """
    given = ~np.isnan(scores)
    scores = scores[given.any(axis=1)][:, given.any(axis=0)]
    if not scores.size:
        return Estimate(reason="There are no votes.")
    share, queries = float(np.nanmean(scores, axis=0).mean()), scores.shape[1]
    if queries == 1:
        return Estimate(share)
    variance, freedom = _clustered_variance(scores)
    # When all queries have one share, nothing measures the spread. Count each as a single vote.
    size = share * (1 - share) / variance if variance else queries
    interval = wilson(share, size, float(special.stdtrit(freedom, UPPER)))
    p = 2 * float(special.stdtr(freedom, -abs(2 * share - 1) * math.sqrt(size)))
    return Estimate(share, interval, p)


def _clustered_variance(scores: Floats) -> tuple[float, float]:
    """The variance of the mean share, and Satterthwaite's degrees of freedom for it."""
    raters, queries = scores.shape
    votes, shares = (~np.isnan(scores)).sum(axis=0), np.nanmean(scores, axis=0)
    by_query = float(shares.var(ddof=1)) / queries

    # A rater's leaning shows as residuals that have one sign on different queries.
    expected = np.where(votes > 1, shares, shares.mean())
    residuals = np.nan_to_num(scores - expected) / (votes * queries)
    products = float((residuals.sum(axis=1) ** 2).sum() - (residuals**2).sum())
    by_rater = max(0.0, products) * raters / (raters - 1) if raters > 1 else 0.0

    if (variance := by_query + by_rater) < 1e-15:
        return 0, queries - 1
    spread = by_query**2 / (queries - 1) + by_rater**2 / max(1, raters - 1)
    return variance, min(variance**2 / spread, queries - 1)
