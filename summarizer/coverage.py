"""The default selection: pick each next tweet for what it adds."""

import numpy as np

from summarizer.arrays import Bools, Floats
from summarizer.options import Options
from summarizer.phrases import Phrases
from summarizer.pool import Pool
from summarizer.quality import quality
from summarizer.walk import Graph

SAME_NEWS = 2 / 3
"""Tweets say the same thing if they share this much of what the first would add."""
STANDING_POWER = 1 / 8
SIGNAL_POWER = 1 / 4
"""Scores, counts and weights span many orders of magnitude. These roots temper them."""
LEAST_TYPICAL = 0.25
"""The typicality of a tweet that is like no other, against the mean."""


def cover(pool: Pool, graph: Graph, scores: Floats, options: Options, size: int) -> list[int]:
    """Pick up to `size` rows. A shorter summary is the start of a longer one.

    Each round finds the most that any tweet has to add. Then, of the tweets that would add the
    same, the signals choose which to show.
    """
    form = quality(pool.tweets) if options.readability else np.ones(len(pool))
    votes = _votes(pool, form)
    phrases = Phrases(pool.tweets, votes)
    standing = scores * (1 + pool.retweets) if options.social else scores
    merit = form * _typicality(graph, votes) * standing**STANDING_POWER
    signals = graph.weights**SIGNAL_POWER
    priority = merit * phrases.gain()
    turns = _Turns(pool, options, size)
    picks: list[int] = []
    while len(picks) < size and (is_open := turns.candidates(len(picks) + 1)).any():
        leader = int((priority * is_open).argmax())
        rivals = phrases.rivals(leader, SAME_NEWS)
        rivals = rivals[is_open[rivals]]
        pick = int(rivals[(priority[rivals] * signals[rivals]).argmax()])
        picks.append(pick)
        turns.take(pick)
        changed = phrases.cover(pick)
        priority[changed] = merit[changed] * phrases.gain(changed)
    return picks


def _votes(pool: Pool, form: Floats) -> Floats:
    """Each tweet's say in what matters, 1 on average. Flooding and pasting earn little."""
    by_account = np.bincount(pool.accounts)[pool.accounts]
    by_text = np.bincount(pool.texts)[pool.texts]
    votes: Floats = form / np.sqrt(by_account * by_text)
    return votes / votes.mean()


def _typicality(graph: Graph, votes: Floats) -> Floats:
    """How like the other tweets each one is."""
    likeness = graph.multiply(votes).clip(0)
    return likeness + (LEAST_TYPICAL * likeness.mean() or 1)


class _Turns:
    """Which tweets may be picked next: no text twice, and no account past its cap."""

    def __init__(self, pool: Pool, options: Options, size: int) -> None:
        self._pool, self._options, self._size = pool, options, size
        self._taken = np.zeros(pool.account_count, dtype=np.intp)
        self._is_unsaid = np.ones(len(pool), dtype=bool)
        self._is_open = self._is_unsaid.copy()
        self._cap = 0

    def candidates(self, number: int) -> Bools:
        """The cap of formula 10 holds for every length of summary up to this pick's `number`.

        Only when that leaves no candidate does it rise early, and never past the cap for `size`.
        """
        self._raise_cap(self._options.account_cap(number, self._pool.account_count))
        if not self._is_open.any():
            highest = self._options.account_cap(self._size, self._pool.account_count)
            self._raise_cap(min(self._cap + 1, highest))
        return self._is_open

    def take(self, row: int) -> None:
        accounts, texts = self._pool.accounts, self._pool.texts
        self._taken[accounts[row]] += 1
        self._is_unsaid &= texts != texts[row]
        self._is_open &= self._is_unsaid
        if self._taken[accounts[row]] == self._cap:
            self._is_open &= accounts != accounts[row]

    def _raise_cap(self, cap: int) -> None:
        if cap > self._cap:
            self._cap = cap
            self._is_open = self._is_unsaid.copy()
