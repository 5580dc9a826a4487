"""When each tweet was made. A retweet says what its original does, but has a time of its own."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.arrays import Floats, Ints, ranges
from summarizer.pile.copies import Dates, Earliest, earliest_copies
from summarizer.pile.pool import Pool
from summarizer.records import Tweet
from summarizer.snowflakes import time_in_id

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Texts = Callable[[list[int]], Sequence[str]]
"""Gives the texts at some positions among a pool's inputs."""


class Postings:
    """Every tweet that is counted, retweets included."""

    def __init__(
        self,
        pool: Pool,
        times: ArrayLike,
        source_of: ArrayLike | None = None,
        accounts: Callable[[], NDArray[np.integer]] | None = None,
        dates: Dates | None = None,
    ) -> None:
        """`times` has the Unix time of each of the pool's inputs, or NaN.

        A caller that folded retweets gives every tweet's time, with its input in `source_of`, and
        `dates` for inputs that are known only from retweets. `accounts` gives a number for who
        posted each tweet, or 0.
        """
        self.pool, self.accounts, self._dates = pool, accounts, dates
        self.inputs = np.arange(len(pool.rows)) if source_of is None else np.asarray(source_of, int)
        """The position of the input that each one is, or is a retweet of."""
        self.rows = pool.rows[self.inputs]
        """The distinct tweet that each one is, or copies."""
        self.times: Floats = np.floor(np.asarray(times, float))
        self.copies: Ints = np.bincount(self.rows, minlength=len(pool))
        """How often each distinct tweet was posted."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def first_seen(self) -> Floats:
        """For each distinct tweet; infinite if it has no date."""
        first = np.full(len(self.copies), np.inf)
        np.fmin.at(first, self.rows, self.times)
        return first

    @cached_property
    def in_order(self) -> Ints:
        """The positions of the dated ones, earliest first."""
        order: Ints = np.lexsort((self.rows, self.times))
        return order[: np.count_nonzero(~np.isnan(self.times))]

    def of_rows(self, rows: Sequence[int]) -> Ints:
        """The positions of some distinct tweets' postings."""
        order, starts = self._by_row
        return np.sort(order[ranges(starts[rows], self.copies[rows])])

    def earliest(self, rows: Sequence[int]) -> Earliest:
        """The earliest copy of each of some distinct tweets' texts."""
        return earliest_copies(self.pool, np.asarray(rows, np.intp), self.dates)

    def inputs_before(self, rows: Sequence[int], time: float) -> list[int]:
        """The positions of those copies of some distinct tweets that were made before a time."""
        members = self.of_rows(rows)
        positions: list[int] = np.unique(self.inputs[members[self.times[members] < time]]).tolist()
        return positions

    def dates(self, positions: list[int]) -> Floats:
        """When some inputs were made."""
        if self._dates:
            return self._dates(positions)
        times = np.full(len(self.pool.rows), np.nan)
        np.fmin.at(times, self.inputs, self.times)
        return times[positions]

    @cached_property
    def _by_row(self) -> tuple[Ints, Ints]:
        return self.rows.argsort(), self.copies.cumsum() - self.copies


def moment(time: float) -> datetime:
    return _EPOCH + timedelta(seconds=time)


def unix_time(tweet: Tweet) -> float:
    """From `created_at`, which is in UTC unless it says otherwise, or else from the id; or NaN."""
    if at := tweet.created_at or time_in_id(str(tweet.id)):
        return (at if at.tzinfo else at.replace(tzinfo=UTC)).timestamp()
    return math.nan


def unix_times(tweets: Sequence[Tweet], positions: Iterable[int]) -> Floats:
    return np.array([unix_time(tweets[position]) for position in positions])
