"""Summarize tweets from their text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from summarizer.options import METHODS, Options
from summarizer.pile.packing import pack_all
from summarizer.pile.pool import Pool
from summarizer.ranking import Ranking, Reasons
from summarizer.records import Tweet

T = TypeVar("T")
"""What the caller knows a tweet by: a `Tweet`, or a key or a record of its own."""


@dataclass(frozen=True, slots=True)
class Neighbour(Generic[T]):
    tweet: T
    similarity: float


@dataclass(frozen=True, slots=True)
class Pick(Generic[T]):
    tweet: T
    score: float
    """The walk's score."""
    index: int
    """Its place in the summary, from 0."""
    _summary: "Summary[Any]" = field(repr=False, compare=False)

    @property
    def stands_for(self) -> int:
        """How many tweets it stands for, counting itself and retweets."""
        return self._summary.group_sizes[self.index]

    @property
    def reasons(self) -> Reasons:
        return self._summary.ranking.reasons(self.index)


class Summary(Generic[T]):
    """A ranking in terms of the caller's tweets, which has one for each input."""

    def __init__(self, tweets: Sequence[T], ranking: Ranking) -> None:
        self.tweets, self.ranking = tweets, ranking
        self.picks = [
            Pick(tweets[position], float(ranking.scores[position]), index, self)
            for index, position in enumerate(ranking.picks.tolist())
        ]

    def __repr__(self) -> str:
        return f"<Summary: {len(self.picks)} of {self.total} tweets>"

    @cached_property
    def scores(self) -> list[float]:
        """The walk's score for every input."""
        scores: list[float] = self.ranking.scores.tolist()
        return scores

    @property
    def total(self) -> int:
        """How many tweets are summarized, retweets included."""
        return self.ranking.total

    @property
    def group_sizes(self) -> list[int]:
        return self.ranking.group_sizes

    @property
    def remainder(self) -> int:
        """How many tweets no pick stands for."""
        return self.total - sum(self.group_sizes)

    def similar(self, pick: Pick[Any], k: int = 10) -> list[Neighbour[T]]:
        """At most `k` tweets like a pick, nearest first."""
        neighbours = self.ranking.neighbours(self.ranking.picks[pick.index], k)
        return [Neighbour(self.tweets[position], similarity) for position, similarity in neighbours]


def summarize(
    tweets: Iterable[Tweet | str],
    method: str = "coverage",
    size: int | None = None,
    **options: Any,
) -> Summary[Tweet]:
    """Pick the tweets that sum up the rest.

    `method` names one of `METHODS`, and `options` change its fields. Without `size`, the summary
    has up to 5% of the distinct tweets.
    """
    chosen = _options(method, options)
    if isinstance(tweets, str):
        raise TypeError("tweets must be a list of tweets or strings, not one string")
    records = _records(list(tweets))
    # This is `rank`, except that the packed tweets are freed before the walk.
    return Summary(records, Ranking(Pool(pack_all(records)), chosen, size))


def _options(method: str, changes: dict[str, Any]) -> Options:
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    names = [option.name for option in fields(Options)]
    if unknown := sorted(changes.keys() - names):
        raise ValueError(f"unknown option {unknown[0]!r}; choose from {', '.join(names)}")
    return replace(METHODS[method], **changes)


def _records(items: list[Tweet | str]) -> list[Tweet]:
    # Beside real ids, a bare position could name another tweet, and the two would fold.
    prefix = "" if all(isinstance(item, str) for item in items) else "position-"
    records = []
    for position, item in enumerate(items):
        tweet = Tweet(f"{prefix}{position}", item) if isinstance(item, str) else item
        if not isinstance(tweet, Tweet) or not isinstance(tweet.text, str):
            raise TypeError(f"item {position} must be a string or a Tweet with text, not {item!r}")
        records.append(tweet)
    return records
