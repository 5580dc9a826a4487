"""Greedy selection: each pick adds the most new information for the most uncovered tweets."""

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.coverage.accounts import AccountCap
from summarizer.coverage.news import across_languages, newsiness
from summarizer.coverage.phrases import NewPhrases
from summarizer.coverage.quality import quality, variety
from summarizer.coverage.similarity import compare_all, uses_encoder
from summarizer.coverage.support import LanguageQuotas, Support
from summarizer.options import Options
from summarizer.paper.walk import Graph
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import priority_sample

SHORTLIST_SIZE = 1500
"""The first picks come from a sample of this many distinct texts, compared pair by pair."""
BY_MEANING = 300
"""How many picks come from the shortlist. Later ones come from the whole pool, by words alone."""
SAME_NEWS = 2 / 3
"""A tweet says the same as another if it has this share of the other's new content words."""
COPIES_POWER = 3 / 4
"""Each of n copies or near copies has 1/n of a vote, to this power."""
CENTRALITY_POWER = 0.3
"""How much it counts to be similar to all the other tweets, at a `focus` of 1."""
SMOOTHING = 1 / 4
"""The share of the mean support or centrality that is added to each tweet's."""
SIGNAL_POWER = 1 / 4
"""Scores and weights span many orders of magnitude. This root narrows that."""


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
        self._pool, self._graph, self._cap = pool, graph, AccountCap(pool, options, size)
        self._quality = self._popularity = self._log_popularity = readability = np.ones(len(pool))
        if options.readability:
            self._quality, readability = quality(pool.tweets), pool.english_readability
        if options.social:
            self._popularity = pool.popularity
            self._log_popularity = np.sqrt(np.log2(2 + pool.retweets) * np.log2(2 + pool.followers))
        # The walk judged every tweet's readability as English, and this takes that out again.
        weights = self._popularity * readability
        signals = self._quality * (scores * (weights / graph.weights) * weights) ** SIGNAL_POWER
        self._signals = signals.astype(np.float32).astype(float)  # Rounding must not decide a tie.
        self._copies = pool.texts.sizes()
        self._flood_discount = self._copies**-COPIES_POWER / np.sqrt(pool.stated_accounts.sizes())

    def pick_by_meaning(self, size: int) -> None:
        rows, sampling_weights = self._shortlist()
        shortlist, copies = self._pool.take(rows), self._copies[rows]
        news = newsiness(shortlist.tweets)
        if uses_encoder(shortlist):
            news = across_languages(news, shortlist.space.meanings(np.arange(len(rows))))
        similarity, near_copies = compare_all(shortlist)
        weights = sampling_weights * copies * self._flood_discount[rows]
        weights *= near_copies**-COPIES_POWER
        votes = self._votes(rows, weights * np.sqrt(news))
        support, phrases = Support(similarity, votes, copies), NewPhrases(shortlist, votes, copies)
        languages = LanguageQuotas(shortlist.languages, weights)
        base_priority = self._quality[rows] * variety(shortlist.stems) * news
        base_priority *= self._centrality(rows, votes) ** (CENTRALITY_POWER * support.focus)

        while len(self.picks) < size:
            priority = base_priority * _smoothed(support.values * self._log_popularity[rows])
            priority *= (1.05 - support.nearest.astype(float)) ** 2  # Near 0 for a rewording.
            priority *= phrases.gain(slice(None)) * languages.factors() * self._cap.factors(rows)
            if (pick := _best(priority, self._signals[rows], phrases)) is None:
                return
            self.picks.append(int(rows[pick]))
            self._cap.add_pick(self.picks[-1], len(self.picks))
            for tracker in support, phrases, languages:
                tracker.add_pick(pick)

    def pick_by_words(self, size: int) -> None:
        votes = self._votes(slice(None), self._flood_discount)
        base_priority = self._quality * _smoothed(
            self._graph.multiply(votes) * self._log_popularity
        )
        phrases, cap = NewPhrases(self._pool, votes, np.ones(len(votes), np.intp)), self._cap
        for pick in self.picks:
            phrases.add_pick(pick)
        priority = base_priority * cap.factors(slice(None)) * phrases.gain(slice(None))
        while len(self.picks) < size:
            if (best := _best(priority, self._signals, phrases)) is not None:
                self.picks.append(best)
                rows = np.concatenate([cap.add_pick(best, len(self.picks)), phrases.add_pick(best)])
            elif not len(rows := cap.raise_to()):  # The cap rises early if no tweet is left.
                return
            priority[rows] = base_priority[rows] * cap.factors(rows) * phrases.gain(rows)

    def _shortlist(self) -> tuple[Ints, Floats]:
        """The best tweet of each text in a sample, and the inverse of its chance to be drawn.

        Half of a text's weight is the same for all, and half follows its quality and popularity.
        """
        pool, weights = self._pool, self._quality * np.sqrt(self._popularity)
        rows = pool.texts.best_rows(weights, pool.tweets.checksums)
        weights = 1 + weights[rows] / weights[rows].mean()
        drawn, corrected = priority_sample(pool.texts.keys, weights, SHORTLIST_SIZE)
        return rows[np.sort(drawn)], (corrected / weights[drawn])[drawn.argsort()]

    def _centrality(self, rows: Ints, votes: Floats) -> Floats:
        """The summed cosine of each of some tweets with the others, by their votes."""
        all_votes = np.bincount(rows, votes, len(self._pool)).astype(float)
        return _smoothed(self._graph.multiply(all_votes)[rows])

    def _votes(self, rows: Ints | slice, weights: Floats) -> Floats:
        """How much it matters to cover each tweet, 1 on average. Fragments count for little."""
        words = self._pool.tweets.headers["words"][rows].astype(float)
        votes: Floats = weights * self._quality[rows] * (1 + words)
        votes /= votes.mean()
        return votes


def _smoothed(values: Floats) -> Floats:
    """Lets a lone report be picked. Popularity does not multiply it, or viral strays would win."""
    values = values.clip(0)
    return values + (SMOOTHING * values.mean() or 1)


def _best(priority: Floats, signals: Floats, phrases: NewPhrases) -> int | None:
    """Of the tweets that say what the one with the highest priority says, the one to show."""
    if not priority[first := int(priority.argmax())]:
        return None
    alternatives = phrases.alternatives(first, SAME_NEWS)
    return int(alternatives[(priority[alternatives] * signals[alternatives]).argmax()])
