"""The default selection: each next pick brings the most news to the most tweets still waiting."""

import numpy as np

from summarizer.arrays import Floats, Ints, unit_rows
from summarizer.coverage.audience import LEAST_SUPPORT, Audience, Languages
from summarizer.coverage.likeness import compare_all
from summarizer.coverage.news import newsiness
from summarizer.coverage.phrases import Unsaid
from summarizer.coverage.quality import quality
from summarizer.coverage.shortlist import draw
from summarizer.coverage.turns import Turns
from summarizer.options import Options
from summarizer.paper.walk import Graph
from summarizer.pile.pool import Pool

BY_MEANING = 300
"""How many picks come from the shortlist. Later ones come from the whole pool, by words alone."""
SAME_NEWS = 2 / 3
"""A tweet says the same as another if it has this share of the other's unsaid content."""
LEAST_STANDING = LEAST_SUPPORT
SIGNAL_POWER = 1 / 4
"""Scores and weights span many orders of magnitude. This root tempers them."""
CP = 0.75


def cover(pool: Pool, graph: Graph, scores: Floats, options: Options, size: int) -> list[int]:
    """Pick up to `size` rows. A shorter summary is the start of a longer one.

    Each round finds the tweet with the most to add. Then, of the tweets that say the same, the
    walk's scores and the weights of formula 9 choose which to show.
    """
    picker = _Picker(pool, graph, scores, options, size)
    picker.pick_by_meaning(min(size, BY_MEANING))
    if len(picker.picks) < size and (picker.turns.eligibility.any() or picker.turns.can_stretch):
        picker.pick_by_words(size)
    return picker.picks


class _Picker:
    def __init__(
        self, pool: Pool, graph: Graph, scores: Floats, options: Options, size: int
    ) -> None:
        self.pool, self.graph = pool, graph
        self.picks: list[int] = []
        self.turns = Turns(pool, options, size)
        self.form = quality(pool.tweets) if options.readability else np.ones(len(pool))
        self.fame = pool.fame if options.social else np.ones(len(pool))
        self.reach = np.ones(len(pool))
        if options.social:
            self.reach = np.sqrt(np.log2(2 + pool.retweets) * np.log2(2 + pool.followers))
        weights = self.fame * (pool.fair_readability if options.readability else 1)
        # The walk weighed other languages by English readability, which this takes out again.
        signals = (scores * weights / graph.weights * weights) ** SIGNAL_POWER
        self.signals = signals.astype(np.float32)  # Rounding errors must not decide a tie.

    def pick_by_meaning(self, size: int) -> None:
        rows, represented = draw(self.pool, self.form * np.sqrt(self.fame))
        shortlist = self.pool.take(rows)
        embeddings = unit_rows(shortlist.tweets.embeddings())
        merit = self.form[rows] * newsiness(shortlist.tweets, embeddings)
        if shortlist.own_vectors is not None:
            embeddings = shortlist.embeddings(np.arange(len(rows)))
        likeness, copies = compare_all(shortlist, embeddings)
        voices = represented * self._voices()[rows] / copies.clip(1) ** CP
        votes = self._votes(rows, voices)
        posts = self.pool.texts.sizes()[rows]
        audience, unsaid = Audience(likeness, votes, posts), Unsaid(shortlist.tweets, votes, posts)
        languages = Languages(shortlist.languages, voices)
        reach, signals = self.reach[rows], self.signals[rows]
        while len(self.picks) < size:
            support, untold = audience.support()
            priority = merit * _lifted(support * reach) * untold * unsaid.gain(slice(None))
            priority *= languages.favour() * self.turns.eligibility[rows]
            if (pick := _best(priority, signals, unsaid)) is None:
                return
            self.picks.append(int(rows[pick]))
            self.turns.take(self.picks[-1])
            audience.tell(pick)
            unsaid.cover(pick)
            languages.take(pick)

    def pick_by_words(self, size: int) -> None:
        votes = self._votes(slice(None), self._voices() / self.pool.texts.sizes())
        merit = self.form * _lifted(self.graph.multiply(votes).clip(0) * self.reach)
        unsaid, turns = Unsaid(self.pool.tweets, votes), self.turns
        for pick in self.picks:
            unsaid.cover(pick)
        priority = merit * turns.eligibility * unsaid.gain(slice(None))
        while len(self.picks) < size:
            if (best := _best(priority, self.signals, unsaid)) is not None:
                self.picks.append(best)
                rows = np.concatenate([turns.take(best), unsaid.cover(best)])
            elif not len(rows := turns.stretch()):
                return
            priority[rows] = merit[rows] * turns.eligibility[rows] * unsaid.gain(rows)

    def _voices(self) -> Floats:
        """What each tweet's text counts as. Pasting adds little, and so does flooding."""
        voices: Floats = self.pool.texts.sizes() ** (1 - CP) / np.sqrt(self.pool.accounts.sizes())
        return voices

    def _votes(self, rows: Ints | slice, voices: Floats) -> Floats:
        """Each tweet's say in what matters, 1 on average. Fragments earn little."""
        words = self.pool.tweets.headers["words"][rows].astype(float)
        votes: Floats = voices * self.form[rows] * (1 + words)
        votes /= votes.mean()
        return votes


def _lifted(support: Floats) -> Floats:
    """Fame does not multiply what this adds, so it does little for a tweet that is off the topic."""
    return support + (LEAST_SUPPORT * support.mean() or 1)


def _best(priority: Floats, signals: Floats, unsaid: Unsaid) -> int | None:
    """Of the tweets that say what the one with the highest priority says, the one to show."""
    if not priority[leader := int(priority.argmax())]:
        return None
    rivals = unsaid.rivals(leader, SAME_NEWS)
    return int(rivals[(priority[rivals] * signals[rivals]).argmax()])
