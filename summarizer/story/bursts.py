"""Find the spans of time that have far more tweets than is usual for them."""

from typing import NamedTuple

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.timing import DAY, HOUR, MINUTE

STEPS = (MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, DAY, 7 * DAY, 28 * DAY)
MOST_BINS = 10_000
PEAK, DEVIATIONS = 4, 5
"""A burst reaches this multiple of the usual count, and so many standard deviations of a Poisson
count above it. It lasts while it keeps half of each."""
FEWEST_EXTRA, LEAST_SHARE = 10, 0.005
"""The least number of extra tweets, and their least share of the pile, up to a usual day's."""
MOST_BURSTS = 8


class Burst(NamedTuple):
    since: int
    until: int
    usual: float
    """How many tweets such a span usually has."""


def find_bursts(times: Floats) -> list[Burst]:
    """The largest bursts among some sorted Unix times, in order."""
    if len(times) < 2 * FEWEST_EXTRA:
        return []
    step = _step(times)
    first = int(times[0] // step)
    counts = np.bincount((times // step).astype(np.intp) - first)
    usual = _usual(counts, step)
    deviations = (counts - usual) / np.sqrt(usual + 1)
    is_peak = (counts >= PEAK * usual) & (deviations >= DEVIATIONS)
    is_high = (counts >= PEAK / 2 * usual) & (deviations >= DEVIATIONS / 2)
    is_high[1:-1] |= is_high[:-2] & is_high[2:]  # One low bin does not end a burst.
    least = max(FEWEST_EXTRA, min(LEAST_SHARE * len(times), usual.mean() * DAY / step))
    found = {}
    for start, stop in (
        np.flatnonzero(np.diff(is_high, prepend=0, append=0)).reshape(-1, 2).tolist()
    ):
        expected = float(usual[start:stop].sum())
        extra = counts[start:stop].sum() - expected
        if is_peak[start:stop].any() and extra >= least and not _stays(counts, start, stop, step):
            # It ends where the pile does, so that it never widens a search by date.
            span = np.clip([(first + start) * step, (first + stop) * step], times[0], times[-1] + 1)
            found[Burst(int(span[0]), int(span[1]), round(expected, 1))] = extra
    return sorted(sorted(found, key=found.__getitem__)[-MOST_BURSTS:])


def _stays(counts: Ints, start: int, stop: int, step: int) -> bool:
    """Whether a rise of half a day or more is a new level, as high the day before or after."""
    day = max(1, DAY // step)
    sides = counts[max(0, start - day) : start], counts[stop : stop + day]
    is_level = any(len(side) and side.mean() >= counts[start:stop].mean() / 2 for side in sides)
    is_level |= stop == len(counts) and stop - start > day  # It has not come down.
    return is_level and (stop - start) * step > DAY / 2


def _step(times: Floats) -> int:
    """The shortest bin in which the tweets are not too sparse to have a usual count."""
    span = times[-1] - times[0]
    shortest = HOUR if span >= 3 * DAY else MINUTE
    bins = min(MOST_BINS, len(times))
    return next((step for step in STEPS if step >= shortest and span / step <= bins), STEPS[-1])


def _usual(counts: Ints, step: int) -> Floats:
    """For each bin, the median of those like it: at its time of day, if there are days enough.

    A rate that steps up and stays is no burst, so either side alone may set the usual count.
    """
    is_daily = step < DAY and len(counts) * step >= 3 * DAY
    lags = np.arange(1, 8) * (DAY // step) if is_daily else np.arange(1, max(4, len(counts) // 6))
    lags = lags[:14] if step >= DAY else lags[:: len(lags) // 30 + 1]  # More tell no more.
    # An empty bin may be a time when nothing was collected, so it says nothing.
    known = np.pad(np.where(counts, counts, np.nan), lags[-1], constant_values=np.nan)
    places = np.arange(len(counts))[:, None] + lags[-1]
    before, after = known[places - lags], known[places + lags]
    usual = np.fmax.reduce(
        [_medians(np.hstack([before, after]), 1), _medians(before), _medians(after)]
    )
    filled: Floats = np.where(np.isnan(usual), np.nanmedian(known), usual)
    return filled


def _medians(rows: Floats, fewest: int = 3) -> Floats:
    """The median of each row's numbers, or NaN if it has too few."""
    known, ordered = np.count_nonzero(~np.isnan(rows), axis=1), np.sort(rows)
    middle = np.take_along_axis(ordered, np.column_stack([(known - 1) // 2, known // 2]), axis=1)
    return np.where(known >= fewest, middle.mean(axis=1), np.nan)
