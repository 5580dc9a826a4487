"""A figure: a quantity that many tweets report, and the values that they gave over time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.story.numbers import written

T = TypeVar("T")
U = TypeVar("U")

MAIN_VALUES = 12


def several(tweets: int) -> int:
    """How many of a figure's tweets must give a value for it to be more than a slip."""
    return 2 if tweets < 30 else max(3, int(tweets**0.25))


@dataclass(frozen=True, slots=True)
class Value(Generic[T]):
    value: int | float
    first_at: datetime | None
    last_at: datetime | None
    usual_at: datetime | None
    """When half of its tweets had been made."""
    sources: list[T] = field(repr=False)
    """The distinct tweets that gave it. The earliest is first."""
    members: Ints = field(repr=False, compare=False)
    """The positions of those and of their retweets."""
    bound: str = ""
    """"at least", "more than", "up to" or "about", if most of its texts give it as a bound."""
    times: Floats = field(default_factory=lambda: np.zeros(0), repr=False, compare=False)
    """The Unix time of each of its dated tweets, in order."""

    @property
    def tweets(self) -> int:
        """How many tweets gave it, retweets included."""
        return len(self.members)

    @property
    def first(self) -> T:
        """The tweet that gave it first."""
        return self.sources[0]


@dataclass(frozen=True, slots=True)
class Figure(Generic[T]):
    label: str
    unit: str
    """A currency's sign, "%", a unit such as "mph", or nothing."""
    latest: int | float
    """The newest value that several tweets gave."""
    values: list[Value[T]]
    """In the order in which they were first seen."""
    rival_values: tuple[int | float, ...] = ()
    outdated: list[T] = field(default_factory=list, repr=False)
    """The tweets that surely gave an older value, before any tweet gave the newest."""

    @property
    def tweets(self) -> int:
        return sum(value.tweets for value in self.values)

    @property
    def name(self) -> str:
        """The label without the unit, to go beside a value that shows it."""
        return self.label.replace(f" ({self.unit})", "")

    @property
    def newest(self) -> Value[T]:
        """The entry of `latest`."""
        return next(value for value in self.values if value.value == self.latest)

    settled = newest  # Its name in version 0.2.

    @property
    def rivals(self) -> list[Value[T]]:
        """The values that late tweets give instead of the newest."""
        return [value for value in self.values if value.value in self.rival_values]

    @property
    def spread(self) -> tuple[int | float, int | float]:
        """The lowest and the highest value that as many tweets gave as the newest needs."""
        least = min(several(self.tweets), self.newest.tweets)
        repeated = [value.value for value in self.values if value.tweets >= least]
        return min([self.latest, *repeated]), max([self.latest, *repeated])

    @property
    def changed(self) -> bool:
        return self.spread != (self.latest, self.latest)

    @property
    def main_values(self) -> list[Value[T]]:
        """The first, the newest, its rivals, the spread's ends and the most reported, in order."""
        kept = {self.values[0].value, self.latest, *self.rival_values, *self.spread}
        step = len(self.values) // MAIN_VALUES + 1  # Equals are taken evenly through time.
        ranks = [
            (v.value != self.latest, v.value not in kept, -v.tweets, at % step, at)
            for at, v in enumerate(self.values)
        ]
        return [self.values[at] for at in sorted(at for *_, at in sorted(ranks)[:MAIN_VALUES])]

    def written(self, value: Value[Any]) -> str:
        """As in "more than 1,100" or "$5.3 billion"."""
        return f"{value.bound} {written(value.value, self.unit)}".lstrip()

    def replaces(self, tweet: T) -> bool:
        """Whether later tweets replaced the value that a tweet gives."""
        return tweet in self.outdated

    def of(self, tweet: Callable[[T], U]) -> "Figure[U]":
        """The same figure, with something else for each tweet."""
        values: list[Any] = self.values
        values = [replace(value, sources=list(map(tweet, value.sources))) for value in values]
        outdated = list(map(tweet, self.outdated))
        return Figure(self.label, self.unit, self.latest, values, self.rival_values, outdated)
