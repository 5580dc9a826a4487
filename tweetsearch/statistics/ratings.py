"""Who chose what for which item, as a table with gaps."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MISSING = -1

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Ratings:
    raters: list[str]
    items: list[str]
    choices: list[str]
    codes: NDArray[np.int16]
    """A row for each rater and a column for each item: a place in `choices`, or `MISSING`."""

    @classmethod
    def of(cls, votes: Sequence[tuple[str, str, str]]) -> Ratings:
        """From (rater, item, choice). The order of the votes does not matter."""
        raters, items, choices = (_numbered(vote[field] for vote in votes) for field in range(3))
        codes = np.full((len(raters), len(items)), MISSING, np.int16)
        for rater, item, choice in votes:
            codes[raters[rater], items[item]] = choices[choice]
        return cls(list(raters), list(items), list(choices), codes)

    @property
    def given(self) -> NDArray[np.bool_]:
        return self.codes > MISSING

    def chose(self, choice: str) -> NDArray[np.bool_]:
        if choice not in self.choices:
            return np.zeros(self.codes.shape, bool)
        return np.equal(self.codes, self.choices.index(choice))

    def counts(self) -> Floats:
        """For each item, how many raters made each choice."""
        counts = np.zeros((len(self.items), len(self.choices)))
        for code, choice in enumerate(self.choices):
            counts[:, code] = self.chose(choice).sum(axis=0)
        return counts

    def scores(self, values: dict[str, float]) -> Floats:
        """The table with a value for each choice, and NaN for the rest and for gaps."""
        return np.array([*(values.get(name, np.nan) for name in self.choices), np.nan])[self.codes]


def _numbered(names: Iterable[str]) -> dict[str, int]:
    """The distinct names in natural order, which has R2 before R10."""

    def key(name: str) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name

    return {name: number for number, name in enumerate(sorted(set(names), key=key))}
