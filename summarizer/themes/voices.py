"""Whether some tweets are many voices or one: their texts and accounts, and any that dominates."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.arrays import Ints, Partition
from summarizer.pile.pool import Pool
from summarizer.records import Tweet

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Dominant(Generic[T]):
    """A text or an account that makes up much of some tweets."""

    tweet: T
    """One tweet with that text, or by that account."""
    size: int
    """How many of the tweets are its own or retweets of them."""


@dataclass(frozen=True, slots=True)
class Voices(Generic[T]):
    size: int = 0
    texts: int = 0
    """How many are distinct, but for case, punctuation, links and names."""
    accounts: int | None = None
    """How many posted or retweeted them, if any is known."""
    top_text: Dominant[T] | None = None
    top_account: Dominant[T] | None = None

    def map(self, convert: Callable[[T], U]) -> "Voices[U]":
        """The same, with each tweet converted."""
        text, account = (
            Dominant(convert(top.tweet), top.size) if top else None
            for top in (self.top_text, self.top_account)
        )
        return Voices(self.size, self.texts, self.accounts, text, account)


class Posters(NamedTuple):
    """Who posted each tweet. A pool knows only who wrote it, and not who retweeted it."""

    positions: Ints
    """The input that each tweet is, or that counts it as a retweet."""
    accounts: NDArray[np.integer]
    """Any number for its account, or 0 if that is unknown."""

    @classmethod
    def of(cls, tweets: Sequence[Tweet]) -> Self:
        numbers = {"": 0}
        handles = ((tweet.author or "").lstrip("@").lower() for tweet in tweets)
        accounts = [numbers.setdefault(handle, len(numbers)) for handle in handles]
        return cls(np.arange(len(tweets)), np.array(accounts, np.intp))


def voices(
    pool: Pool, groups: Ints, length: int, posters: Posters | None = None
) -> list[Voices[int]]:
    """Those of each of `length` groups, given each input's group or -1. Tweets are positions."""
    authors = pool.tweets.headers["author"][pool.rows]
    texts = _Tally(pool.texts.labels[pool.rows], groups, length, pool.counts)
    authored = np.where(authors, groups, -1)
    parts = _Tally(pool.accounts.labels[pool.rows], authored, length, pool.counts)
    posted = parts
    if posters is not None:
        accounts = Partition(posters.accounts.astype(np.uint64)).labels
        posted = _Tally(accounts, np.where(posters.accounts, groups[posters.positions], -1), length)
    return [
        Voices(
            size,
            texts.distinct(group),
            posted.distinct(group) or None,
            _dominant(pool, texts, group, size),
            _dominant(pool, parts, group, size),
        )
        for group, size in enumerate(pool.tally(groups, length))
    ]


def is_much(part: int, whole: int) -> bool:
    """A tenth, and more of a few tweets, among which anything may recur by chance."""
    return part >= whole / 10 + math.sqrt(whole)


class _Tally:
    """How many tweets of each group have each key."""

    def __init__(self, keys: Ints, groups: Ints, length: int, counts: Ints | None = None) -> None:
        self.keys, self.groups = keys, groups
        counts = np.ones(len(keys), np.intp) if counts is None else counts
        shape = keys.max(initial=0) + 1, length + 1
        # With a row for each key, the repeats are added up without a long sort.
        self._table = csr_array((counts, (keys, groups + 1)), shape).tocsc()
        self._table.eliminate_zeros()

    def distinct(self, group: int) -> int:
        return len(self.of(group)[0])

    def of(self, group: int) -> tuple[Ints, Ints]:
        """A group's keys, and their counts."""
        span = slice(*self._table.indptr[group + 1 : group + 3])
        return self._table.indices[span].astype(np.intp), self._table.data[span]


def _dominant(pool: Pool, tally: _Tally, group: int, size: int) -> Dominant[int] | None:
    keys, counts = tally.of(group)
    if not len(keys) or not is_much(counts.max(), size):
        return None
    rows = pool.rows[(tally.groups == group) & (tally.keys == keys[counts.argmax()])]
    best = rows[np.lexsort((pool.tweets.checksums[rows], -pool.retweets[rows]))[0]]
    position = pool.positions[best]
    if not pool.has_author[position]:  # A retweet of it may name its author.
        position = next(iter(np.flatnonzero((pool.rows == best) & pool.has_author)), position)
    return Dominant(int(position), int(counts.max()))
