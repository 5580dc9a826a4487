"""How far raters agree beyond chance: Cohen's and Fleiss' kappa, and Krippendorff's alpha."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from tweetsearch.statistics.estimates import Estimate, Statistic, bootstrap, ratio
from tweetsearch.statistics.ratings import Floats, Ratings

MAX_RESAMPLED = 4_000_000
"""Pairs × items × choices, past which the mean kappa is given without its interval."""
LOPSIDED, LOW = 0.75, 0.4
"""Raw agreement above the first with a coefficient below the second needs explaining."""

NO_VOTES = "There are no votes."
ONE_RATER = "Agreement needs at least two raters."
NOTHING_SHARED = "No item was rated by two raters."
UNANIMOUS = "Every vote was the same, so chance alone predicts full agreement, which leaves 0/0."
PAIRS_UNANIMOUS = "Each pair gave one answer throughout, so chance alone predicts full agreement."
GAPS = "It needs the same number of votes on every item. Krippendorff’s alpha allows gaps."


@dataclass(frozen=True, slots=True)
class PairKappa:
    raters: tuple[str, str]
    items: int
    kappa: float | None


@dataclass(frozen=True)
class CrossTable:
    """Two raters on the items that both rated. The first rater's choices are the rows."""

    raters: tuple[str, str]
    choices: Sequence[str]
    counts: list[list[int]]
    items: int
    observed: float | None
    expected: float | None
    kappa: Estimate

    @property
    def caution(self) -> str:
        """Why this kappa may mislead."""
        if self.kappa.value is None or self.observed is None or self.expected is None:
            return ""
        for rater, axis in zip(self.raters, (1, 0), strict=True):
            if np.sum(self.counts, axis=axis).max() == self.items:
                return f"{rater} gave one answer throughout, so kappa is 0 whatever the other did."
        if self.observed >= LOPSIDED and self.kappa.value < LOW:
            return (
                f"The votes are lopsided: chance alone predicts {self.expected:.0%} agreement, "
                f"so kappa is low although they agree on {self.observed:.0%}."
            )
        return ""


@dataclass(frozen=True)
class Agreement:
    pairs: list[PairKappa]
    observed: float | None
    """The share of agreeing pairs of votes on one item."""
    mean_kappa: Estimate
    """Over the pairs that have a kappa."""
    fleiss_kappa: Estimate
    krippendorff_alpha: Estimate

    @property
    def lopsided(self) -> bool:
        """Whether the coefficients are low only because one choice has most of the votes."""
        alpha = self.krippendorff_alpha.value
        return alpha is not None and alpha < LOW and (self.observed or 0) >= LOPSIDED


def agreement(ratings: Ratings) -> Agreement:
    counts = ratings.counts()
    shared = counts[counts.sum(axis=1) > 1]
    pairs, votes = pairwise(ratings), shared.sum(axis=1)
    observed = float((shared * (shared - 1)).sum() / (votes @ (votes - 1))) if len(shared) else None
    if reason := _obstacle(ratings, shared):
        return Agreement(pairs, observed, *[Estimate(reason=reason)] * 3)
    mean, fleiss = _mean_kappa(ratings, pairs), fleiss_kappa(counts)
    return Agreement(pairs, observed, mean, fleiss, krippendorff_alpha(counts))


def pairwise(ratings: Ratings) -> list[PairKappa]:
    """Cohen's kappa for every two raters, on the items that both rated."""
    given = ratings.given.astype(float)
    items = given @ given.T
    agreed, chance = np.zeros_like(items), np.zeros_like(items)
    for choice in ratings.choices:
        chose = ratings.chose(choice).astype(float)
        agreed += chose @ chose.T
        totals = chose @ given.T  # How often the row's rater chose it, where the column's voted.
        chance += totals * totals.T
    upper = np.triu_indices(len(items), 1)
    sizes, kappas = items[upper].astype(int).tolist(), _cohen(items, agreed, chance)[upper].tolist()
    return list(map(PairKappa, combinations(ratings.raters, 2), sizes, map(_defined, kappas)))


def cross_table(ratings: Ratings, first: int, second: int, choices: Sequence[str]) -> CrossTable:
    raters, both = (ratings.raters[first], ratings.raters[second]), [first, second]
    shared = ratings.given[both].all(axis=0)
    chose = np.array([ratings.chose(choice)[both][:, shared] for choice in choices], float)
    counts, items = chose[:, 0] @ chose[:, 1].T, int(shared.sum())
    table = partial(CrossTable, raters, choices, counts.astype(int).tolist(), items)
    if not items:
        return table(None, None, Estimate(reason="They have rated no query in common."))
    expected = float(counts.sum(axis=0) @ counts.sum(axis=1)) / items**2
    kappa = _estimate(partial(_weighted_mean_kappa, chose), items)
    return table(float(counts.trace()) / items, expected, kappa)


def fleiss_kappa(counts: Floats) -> Estimate:
    """`counts` gives, for each item, how many raters made each choice."""
    votes = counts.sum(axis=1)
    if votes.min() != votes.max():
        return Estimate(reason=GAPS)
    agreeing = (counts * (counts - 1)).sum(axis=1) / (votes - 1)

    def statistic(weights: Floats) -> Floats:
        return _cohen(weights @ votes, weights @ agreeing, ((weights @ counts) ** 2).sum(axis=1))

    return _estimate(statistic, len(counts))


def krippendorff_alpha(counts: Floats) -> Estimate:
    """For nominal choices. An item with a single vote says nothing of agreement."""
    counts = counts[counts.sum(axis=1) > 1]
    votes = counts.sum(axis=1)
    disagreeing = (votes**2 - (counts**2).sum(axis=1)) / (votes - 1)

    def statistic(weights: Floats) -> Floats:
        total = weights @ votes
        by_chance = total**2 - ((weights @ counts) ** 2).sum(axis=1)
        return 1 - ratio((total - 1) * (weights @ disagreeing), by_chance)

    return _estimate(statistic, len(counts))


def _obstacle(ratings: Ratings, shared: Floats) -> str:
    if len(ratings.raters) < 2:
        return ONE_RATER if ratings.raters else NO_VOTES
    if not len(shared):
        return NOTHING_SHARED
    return UNANIMOUS if np.count_nonzero(shared.sum(axis=0)) == 1 else ""


def _mean_kappa(ratings: Ratings, pairs: list[PairKappa]) -> Estimate:
    if not (kappas := [pair.kappa for pair in pairs if pair.kappa is not None]):
        return Estimate(reason=PAIRS_UNANIMOUS)
    shared = ratings.given.sum(axis=0) > 1
    items, interval = int(shared.sum()), None
    if len(pairs) * max(items, 200) * len(ratings.choices) <= MAX_RESAMPLED:
        chose = np.array([ratings.chose(choice)[:, shared] for choice in ratings.choices], float)
        interval = bootstrap(partial(_weighted_mean_kappa, chose), items)
    return Estimate(float(np.mean(kappas)), interval)


def _weighted_mean_kappa(chose: Floats, weights: Floats) -> Floats:
    """`chose` is 0 or 1 by choice, rater and item. Each rater is set against all later ones."""
    given = chose.sum(axis=0)
    total, defined = np.zeros(len(weights)), np.zeros(len(weights))
    for rater in range(len(given) - 1):
        own, later = chose[:, rater, None], chose[:, rater + 1 :]
        own_totals = (own * given[rater + 1 :]) @ weights.T
        later_totals = (later * given[rater]) @ weights.T
        agreed = (own * later).sum(axis=0) @ weights.T
        kappas = _cohen(own_totals.sum(axis=0), agreed, (own_totals * later_totals).sum(axis=0))
        total += np.nansum(kappas, axis=0)
        defined += np.isfinite(kappas).sum(axis=0)
    return ratio(total, defined)


def _cohen(size: Floats, agreed: Floats, chance: Floats) -> Floats:
    """(observed − expected) / (1 − expected), times size², so that 0/0 is found exactly."""
    return ratio(size * agreed - chance, size**2 - chance)


def _estimate(statistic: Statistic, items: int) -> Estimate:
    if (value := _defined(statistic(np.ones((1, items)))[0])) is None:
        return Estimate(reason=UNANIMOUS)
    return Estimate(value, bootstrap(statistic, items))


def _defined(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
