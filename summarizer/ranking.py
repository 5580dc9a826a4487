"""Rank packed tweets: the picks, what each stands for, and why it was picked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from summarizer.arrays import Floats, Ints
from summarizer.coverage.news import newsiness
from summarizer.coverage.picking import cover
from summarizer.coverage.similarity import nearest_picks
from summarizer.options import Options
from summarizer.paper.selection import select
from summarizer.paper.walk import Graph, walk
from summarizer.pile.copies import Dates, Earliest, earliest_copies
from summarizer.pile.pool import Pool

GROUP_SIMILARITY = 0.2
"""In the paper's methods, a tweet belongs to its nearest pick if their cosine is at least this."""


@dataclass(frozen=True, slots=True)
class Reasons:
    """Why a tweet was picked. All but `retweet_count` run from 0 to 1."""

    centrality: float
    """The share of the tweets whose walk score is no higher."""
    retweets: float
    """Its retweets against the most that any tweet has, on a log scale."""
    followers: float
    """Its author's followers, likewise; 0 if unknown."""
    readability: float
    """Formula 13. In `coverage` it is 0.5 for a tweet that `is_foreign`."""
    novelty: float
    """The share of its terms, by TF-IDF weight, that no earlier pick has."""
    retweet_count: int
    """The count used: the larger of the platform's and the copies seen."""
    news: float | None = None
    """Above 0.5 if it reads like news, below if like a reaction. Only `coverage` asks."""
    is_foreign: bool = False
    """Whether `coverage` left its readability unjudged, because it is not in English."""


class Ranking:
    """A summary in terms of positions in the input."""

    def __init__(
        self, pool: Pool, options: Options, size: int | None, dates: Dates | None = None
    ) -> None:
        """With `dates`, each pick of `coverage` is the earliest copy of its text."""
        size = options.summary_size(len(pool), size)
        graph = Graph(pool.vectors.by_term, pool.weights(options))
        scores = walk(graph, options.damping, options.tolerance)
        if not len(pool):
            picks = []
        elif options.coverage:
            picks = cover(pool, graph, scores, options, size)
        else:
            picks = select(pool, scores, options, size)
        rows = np.array(picks, dtype=np.intp)
        shown = Earliest(pool.positions[rows], {})
        if dates and options.coverage and len(rows):
            shown = earliest_copies(pool, rows, dates)
        self.pool, self._scores, self._picks = pool, scores, pool.rows[shown.positions]
        self._by_meaning = options.coverage
        self._neighbours: dict[tuple[int, int], list[tuple[int, float]]] = {}
        self.total = int(pool.counts.sum())
        """How many tweets are summarized, retweets included."""
        self.picks: Ints = shown.positions
        """The positions of the picks, in rank order."""
        self.named_in = shown.named_in
        self.scores: Floats = scores[pool.rows]
        """The walk's score for each input. A folded copy has its original's."""

    @cached_property
    def groups(self) -> Ints:
        """For each input, the index in `picks` of the pick that stands for it, or -1."""
        pool = self.pool
        nearest = nearest_picks if self._by_meaning and len(pool) else _nearest_by_cosine
        groups = nearest(pool, self._picks)
        for index, row in enumerate(self._picks):
            groups[pool.texts.group_of(row)] = index
        return groups[pool.rows]

    @cached_property
    def group_sizes(self) -> list[int]:
        """How many tweets each pick stands for."""
        return self.pool.tally(self.groups, len(self.picks))

    def reasons(self, index: int) -> Reasons:
        """Why `picks[index]` was picked."""
        return self._reasons[index]

    def neighbours(self, position: int, k: int = 10) -> list[tuple[int, float]]:
        """At most `k` tweets like an input, nearest first, as (position, similarity)."""
        kept = self._neighbours.get((position, k))
        return self.pool.neighbours(position, k) if kept is None else kept

    def detach(self, neighbours_of: int, k: int = 10) -> None:
        """Explain the picks now and forget the pool, which leaves little enough to cache.

        The pool itself is unchanged, so its owner can still find its themes and its story.

        From then on, only the first `neighbours_of` picks have `neighbours`, and only for this `k`.
        """
        _ = self.group_sizes, self._reasons
        for position in self.picks[:neighbours_of].tolist():
            self._neighbours[position, k] = self.neighbours(position, k)
        del self.pool, self._scores

    @cached_property
    def _reasons(self) -> list[Reasons]:
        pool, picks = self.pool, self._picks
        if not len(picks):
            return []
        centrality = np.sort(self._scores).searchsorted(self._scores[picks], "right") / len(pool)
        followers = np.nan_to_num(pool.tweets.headers["followers"]).astype(float)
        retweets, followers = (
            np.log1p(counts[picks]) / np.log1p(max(1, counts.max()))
            for counts in (pool.retweets, followers)
        )
        readability = pool.english_readability if self._by_meaning else pool.readability
        bars = centrality, retweets, followers, readability[picks], self._novelty()
        columns = [*(bar.tolist() for bar in bars), map(int, pool.retweets[picks])]
        if self._by_meaning:
            picked = pool.tweets.take(picks)
            odds = newsiness(picked)
            columns += (odds / (1 + odds)).tolist(), picked.is_foreign.tolist()
        return list(map(Reasons, *columns))

    def _novelty(self) -> Floats:
        squares = self.pool.vectors.by_tweet[self._picks].power(2).tocsc()
        # Within a term's column the picks are in order, so all but the first repeat it.
        squares.data[squares.indptr[:-1][np.diff(squares.indptr) > 0]] = 0
        novelty: Floats = (1 - squares.sum(axis=1)).clip(0, 1)
        return novelty


def _nearest_by_cosine(pool: Pool, picks: Ints) -> Ints:
    nearest = np.full(len(pool), -1)
    best = np.full(len(pool), np.nextafter(GROUP_SIMILARITY, 0))
    for index, row in enumerate(picks):
        similarities = pool.vectors.similarities(row)
        closer = np.flatnonzero(similarities > best)
        nearest[closer], best[closer] = index, similarities[closer]
    return nearest


def rank(
    packed: Sequence[bytes],
    options: Options,
    size: int | None = None,
    copies: ArrayLike | None = None,
) -> Ranking:
    """Summarize tweets that `pack` has analysed.

    `copies[i]` counts the retweets of input i that the caller folded and left out.
    """
    return Ranking(Pool(packed, copies), options, size)


def nearest(packed: Sequence[bytes], position: int, k: int = 10) -> list[tuple[int, float]]:
    """What `Ranking.neighbours` gives, without running the walk."""
    return Pool(packed).neighbours(position, k)
