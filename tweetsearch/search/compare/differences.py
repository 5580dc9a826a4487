"""Which groups have a different share of two sets of tweets, beyond chance."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, softmax

from summarizer.arrays import Floats, Ints
from tweetsearch.corpus.finding.piles import Pile

LEVEL = 0.05
"""The chance of calling any difference clear, among all the groups, where there is none."""


@dataclass(frozen=True)
class GroupCounts:
    """How a set of tweets falls into groups. The last group is the remainder."""

    tweets: list[int]
    texts: list[int]
    """Distinct ones."""

    @classmethod
    def of(cls, group_of: NDArray[Any], text_of: NDArray[Any], groups: int) -> Self:
        """Each tweet has a group or -1, and a number of 0 or more for its text."""
        length = groups + 1
        group_of = group_of.astype(np.int64) % length
        distinct = np.unique(text_of.astype(np.int64) * length + group_of) % length
        return cls(*(np.bincount(each, minlength=length).tolist() for each in (group_of, distinct)))

    @property
    def total(self) -> int:
        return sum(self.tweets)

    def share(self, group: int) -> float:
        return self.tweets[group] / max(1, self.total)


def text_numbers(pile: Pile) -> Ints:
    """For each match, a number that its copies share."""
    return pile.pool.texts.labels[pile.pool.rows[pile.source_of]]


def clear_differences(a: GroupCounts, b: GroupCounts) -> list[bool]:
    """For each group, by Fisher's exact test with Holm's correction.

    Copies of a text are not independent, so the distinct texts must differ too, and the same way.
    """
    tails = np.maximum(_tails(a.tweets, b.tweets), _tails(a.texts, b.texts))
    is_tested = np.add(a.tweets, b.tweets) > 0
    is_clear = np.zeros(len(tails), bool)
    is_clear[is_tested] = _holm(2 * tails[is_tested].min(axis=1))
    found: list[bool] = is_clear.tolist()
    return found


def fisher_tails(a: int, a_total: int, b: int, b_total: int) -> tuple[float, float]:
    """The chances that at most, and that at least, `a` of the `a + b` fall on the first side."""
    # scipy.stats has this, but takes a second to import.
    possible = np.arange(max(0, a + b - b_total), min(a + b, a_total) + 1)
    cells = np.array([possible, a_total - possible, a + b - possible, b_total - a - b + possible])
    chances = softmax(-gammaln(cells + 1).sum(axis=0))
    return float(chances[possible <= a].sum()), float(chances[possible >= a].sum())


def _tails(a: list[int], b: list[int]) -> Floats:
    return np.array([fisher_tails(x, sum(a), y, sum(b)) for x, y in zip(a, b, strict=True)])


def _holm(p_values: Floats) -> NDArray[np.bool_]:
    order = p_values.argsort()
    passes = p_values[order] <= LEVEL / np.arange(len(order), 0, -1)
    return np.logical_and.accumulate(passes)[order.argsort()]
