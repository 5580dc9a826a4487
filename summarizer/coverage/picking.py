"""The default selection: each next pick brings the most news to the most tweets still waiting."""

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.coverage.audience import Audience, Languages
from summarizer.coverage.news import newsiness
from summarizer.coverage.phrases import Unsaid
from summarizer.coverage.quality import quality, variety
from summarizer.coverage.similarity import compare_all
from summarizer.coverage.turns import Turns
from summarizer.options import Options
from summarizer.paper.walk import Graph
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import priority_sample

SHORTLIST_SIZE = 1500
"""The first picks come from a sample of this many distinct texts, compared pair by pair."""
BY_MEANING = 300
"""How many picks come from the shortlist. Later ones come from the whole pool, by words alone."""
SAME_NEWS = 2 / 3
"""A tweet says the same as another if it has this share of the other's unsaid content."""
COPIES_POWER = 3 / 4
"""Each of n copies or near copies has 1/n of a vote, to this power."""
CENTRALITY_POWER = 0.3
"""How much it counts to be like all the other tweets, at a `focus` of 1."""
LEAST_STANDING = 1 / 4
"""The standing of a tweet that is like no other, against the mean."""
SIGNAL_POWER = 1 / 4
"""Scores and weights span many orders of magnitude. This root tempers them."""


def cover(pool: Pool, graph: Graph, scores: Floats, options: Options, size: int) -> list[int]:
    """Pick up to `size` rows. A shorter summary is the start of a longer one.

    Each round finds the tweet with the most to add. Then, of the tweets that say the same,
    quality, the walk's scores and the weights of formula 9 choose which to show.
    """
    picker = _Picker(pool, graph, scores, options, size)
    picker.pick_by_meaning(min(size, BY_MEANING))
    if len(picker.picks) < min(size, len(pool.texts)):
        picker.pick_by_words(size)
    return picker.picks


class _Picker:
    def __init__(
        self, pool: Pool, graph: Graph, scores: Floats, options: Options, size: int
    ) -> None:
        self.picks: list[int] = []
        self._pool, self._graph, self._turns = pool, graph, Turns(pool, options, size)
        self._form = self._fame = self._reach = readability = np.ones(len(pool))
        if options.readability:
            self._form, readability = quality(pool.tweets), pool.fair_readability
        if options.social:
            self._fame = pool.fame
            self._reach = np.sqrt(np.log2(2 + pool.retweets) * np.log2(2 + pool.followers))
        # The walk judged every tweet's readability as English, and this takes that out again.
        weights = self._fame * readability
        signals = self._form * (scores * (weights / graph.weights) * weights) ** SIGNAL_POWER
        self._signals = signals.astype(np.float32).astype(float)  # Rounding must not decide a tie.
        self._posts = pool.texts.sizes()
        self._voices = self._posts**-COPIES_POWER / np.sqrt(pool.accounts.sizes())

    def pick_by_meaning(self, size: int) -> None:
        rows, represented = self._shortlist()
        shortlist, posts = self._pool.take(rows), self._posts[rows]
        news = newsiness(shortlist.tweets)
        likeness, copies = compare_all(shortlist)
        voices = represented * posts * self._voices[rows] * copies**-COPIES_POWER
        votes = self._votes(rows, voices * np.sqrt(news))
        audience, unsaid = Audience(likeness, votes, posts), Unsaid(shortlist, votes, posts)
        languages = Languages(shortlist.languages, voices)
        merit = self._form[rows] * variety(shortlist.stems) * news
        merit *= self._centrality(rows, votes) ** (CENTRALITY_POWER * audience.focus)

        while len(self.picks) < size:
            priority = merit * _lifted(audience.support() * self._reach[rows])
            priority *= audience.freshness() * unsaid.gain(slice(None))
            priority *= languages.favour() * self._turns.eligibility[rows]
            if (pick := _best(priority, self._signals[rows], unsaid)) is None:
                return
            self.picks.append(int(rows[pick]))
            self._turns.take(self.picks[-1])
            audience.tell(pick)
            unsaid.cover(pick)
            languages.take(pick)

    def pick_by_words(self, size: int) -> None:
        votes = self._votes(slice(None), self._voices)
        merit = self._form * _lifted(self._graph.multiply(votes) * self._reach)
        unsaid, turns = Unsaid(self._pool, votes), self._turns
        for pick in self.picks:
            unsaid.cover(pick)
        priority = merit * turns.eligibility * unsaid.gain(slice(None))
        while len(self.picks) < size:
            if (best := _best(priority, self._signals, unsaid)) is not None:
                self.picks.append(best)
                rows = np.concatenate([turns.take(best), unsaid.cover(best)])
            elif not len(rows := turns.stretch()):
                return
            priority[rows] = merit[rows] * turns.eligibility[rows] * unsaid.gain(rows)

    def _shortlist(self) -> tuple[Ints, Floats]:
        """The best tweet of each text in a sample, and the inverse of its chance to be drawn.

        Half of a text's weight is the same for all, and half follows its quality and popularity.
        """
        pool, weights = self._pool, self._form * np.sqrt(self._fame)
        rows = pool.texts.best_rows(weights, pool.tweets.checksums)
        weights = 1 + weights[rows] / weights[rows].mean()
        drawn, corrected = priority_sample(pool.texts.keys, weights, SHORTLIST_SIZE)
        return rows[np.sort(drawn)], (corrected / weights[drawn])[drawn.argsort()]

    def _centrality(self, rows: Ints, votes: Floats) -> Floats:
        """The summed cosine of each of some tweets with the others, by their votes."""
        everyone = np.zeros(len(self._pool))
        everyone[rows] = votes
        return _lifted(self._graph.multiply(everyone)[rows])

    def _votes(self, rows: Ints | slice, voices: Floats) -> Floats:
        """Each tweet's say in what matters, 1 on average. Fragments earn little."""
        words = self._pool.tweets.headers["words"][rows].astype(float)
        votes: Floats = voices * self._form[rows] * (1 + words)
        votes /= votes.mean()
        return votes


def _lifted(standing: Floats) -> Floats:
    """Gives a lone report a chance. Fame does not multiply this, so a viral stray gains little."""
    standing = standing.clip(0)
    return standing + (LEAST_STANDING * standing.mean() or 1)


def _best(priority: Floats, signals: Floats, unsaid: Unsaid) -> int | None:
    """Of the tweets that say what the one with the highest priority says, the one to show."""
    if not priority[leader := int(priority.argmax())]:
        return None
    rivals = unsaid.rivals(leader, SAME_NEWS)
    return int(rivals[(priority[rivals] * signals[rivals]).argmax()])
