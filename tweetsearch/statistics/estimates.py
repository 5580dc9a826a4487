"""A figure with its interval, how both are written, and the bootstrap that gives one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tweetsearch.statistics.ratings import Floats

LEVEL = 0.95
RESAMPLES = 1000
SEED = 0
MAX_WEIGHTS = 2_000_000
"""How many resampled weights are held at a time."""

Statistic = Callable[[Floats], Floats]
"""From rows of weights, one weight for each item, to a value or NaN for each row."""


@dataclass(frozen=True)
class Estimate:
    """Either a value, or the reason that there is none. Never NaN."""

    value: float | None = None
    interval: tuple[float, float] | None = None
    p: float | None = None
    reason: str = ""


def coefficient(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")


def span(estimate: Estimate, written: Callable[[float], str]) -> str:
    return " to ".join(map(written, estimate.interval or ()))


def with_interval(estimate: Estimate, written: Callable[[float], str]) -> str:
    if estimate.value is None:
        return "undefined"
    interval = f" ({LEVEL:.0%} interval {span(estimate, written)})" if estimate.interval else ""
    return written(estimate.value) + interval


def bootstrap(statistic: Statistic, items: int) -> tuple[float, float] | None:
    """The percentile interval over resampled items, of the resamples that have a value.

    There is none if they all give one value, which shows too few items and not certainty.
    """
    random = np.random.default_rng(SEED)
    parts = np.array_split(
        np.arange(RESAMPLES), min(RESAMPLES, 1 + RESAMPLES * items // MAX_WEIGHTS)
    )
    values = np.concatenate([statistic(_weights(random, len(part), items)) for part in parts])
    if not len(values := values[np.isfinite(values)]):
        return None
    low, high = np.quantile(values, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).tolist()
    return (low, high) if high - low > 1e-9 else None


def ratio(top: Floats, bottom: Floats) -> Floats:
    """NaN, without a warning, where `bottom` is 0."""
    return top / np.where(bottom == 0, np.nan, bottom)


def _weights(random: np.random.Generator, rows: int, items: int) -> Floats:
    """How often each item is drawn, in each of some resamples."""
    drawn = random.integers(items, size=(rows, items)) + items * np.arange(rows)[:, None]
    return np.bincount(drawn.ravel(), minlength=rows * items).reshape(rows, items).astype(float)
