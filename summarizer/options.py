"""The paper's parameters, and the methods as presets of them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any

_RANGES: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "alpha": ("above 0 and at most 1", lambda value: 0 < value <= 1),
    "damping": ("at least 0 and below 1", lambda value: 0 <= value < 1),
    "tolerance": ("above 0 and below 1", lambda value: 0 < value < 1),
    "epsilon": ("above 0 and at most 1", lambda value: 0 < value <= 1),
    "beta": ("above 0 and at most a billion", lambda value: 0 < value <= 1e9),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How to summarize. The defaults are the paper's system."""

    alpha: float = 0.05
    """α: the summary's size as a share of the tweets (formula 1)."""
    damping: float = 0.85
    """λ: the chance that the walk follows an edge (formula 6)."""
    tolerance: float = 0.0001
    """δ: the largest relative error of any score."""
    epsilon: float = 0.2
    """ε: the similarity at which a tweet repeats a pick (Algorithm 2)."""
    beta: float = 10
    """β: how many times its even share of the picks one account may have (formula 10)."""
    social: bool = True
    """Whether retweets and followers count (formula 9)."""
    readability: bool = True
    """Whether readability counts (formula 9)."""
    diversity: bool = True
    """Whether picks per account are capped (formula 10)."""
    coverage: bool = False
    """Whether each tweet is picked for what it adds, instead of by Algorithm 2."""

    def __post_init__(self) -> None:
        for name, (expected, holds) in _RANGES.items():
            value = getattr(self, name)
            if isinstance(value, bool) or not isinstance(value, Real) or not holds(value):
                raise ValueError(f"{name} must be a number {expected}, not {value!r}")
        for name in ("social", "readability", "diversity", "coverage"):
            if not isinstance(value := getattr(self, name), bool):
                raise ValueError(f"{name} must be True or False, not {value!r}")

    def summary_size(self, tweets: int, size: int | None = None) -> int:
        """Formula 1, M = ⌈α·n⌉, unless the caller gave a size."""
        if size is None:
            return math.ceil(_exact(self.alpha) * tweets)
        if isinstance(size, bool) or not isinstance(size, Integral) or size < 1:
            raise ValueError(f"size must be a whole number of at least 1, not {size!r}")
        return int(size)

    def account_cap(self, size: int, accounts: int) -> int:
        """Formula 10, N = ⌈β·M/K⌉: the most picks that one account may have."""
        if not self.diversity or not accounts:
            return size
        return min(size, math.ceil(_exact(self.beta) * size / accounts))


def _exact(value: float) -> Fraction:
    # In floating point 0.05 × 60 is a little over 3, and would round up to 4.
    return Fraction(str(value))


_LEXRANK = Options(social=False, readability=False, diversity=False)

METHODS: Mapping[str, Options] = MappingProxyType(
    {
        "coverage": Options(coverage=True),
        "paper": Options(),
        "lexrank": _LEXRANK,
        "social": replace(_LEXRANK, social=True),
        "readability": replace(_LEXRANK, readability=True),
        "diversity": replace(_LEXRANK, diversity=True),
        "social+readability": Options(diversity=False),
        "social+diversity": Options(readability=False),
        "readability+diversity": Options(social=False),
    }
)
