"""The default selection: pick each next tweet for what it adds."""

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.coverage.phrases import Unsaid
from summarizer.coverage.quality import quality
from summarizer.coverage.turns import Turns
from summarizer.options import Options
from summarizer.paper.walk import Graph
from summarizer.pile.pool import Pool

SAME_NEWS = 2 / 3
"""A tweet says the same as another if it has this share of the other's unsaid content."""
LEAST_STANDING = 1 / 4
"""The standing of a tweet that is like no other, against the mean."""
SIGNAL_POWER = 1 / 4
"""Scores and weights span many orders of magnitude. This root tempers them."""


def cover(pool: Pool, graph: Graph, scores: Floats, options: Options, size: int) -> list[int]:
    """Pick up to `size` rows. A shorter summary is the start of a longer one.

    Each round finds the tweet with the most to add. Then, of the tweets that say the same, the
    walk's scores and the weights of formula 9 choose which to show.
    """
    form = quality(pool.tweets) if options.readability else np.ones(len(pool))
    votes = _votes(pool, form)
    merit = form * _standing(pool, graph, votes, options)
    signals = (scores * graph.weights) ** SIGNAL_POWER
    unsaid, turns = Unsaid(pool.words, votes), Turns(pool, options, size)
    priority = merit * unsaid.gain(slice(None))

    def update(rows: Ints) -> None:
        priority[rows] = merit[rows] * turns.eligibility[rows] * unsaid.gain(rows)

    picks: list[int] = []
    while len(picks) < size:
        if priority[leader := int(priority.argmax())]:
            rivals = unsaid.rivals(leader, SAME_NEWS)
            picks.append(int(rivals[(priority[rivals] * signals[rivals]).argmax()]))
            update(np.concatenate([turns.take(picks[-1]), unsaid.cover(picks[-1])]))
        elif len(readmitted := turns.stretch()):
            update(readmitted)
        else:
            break
    return picks


def _votes(pool: Pool, form: Floats) -> Floats:
    """Each tweet's say in what matters, 1 on average. Fragments, floods and pastes earn little."""
    words = pool.tweets.headers["words"].astype(float)
    votes: Floats = form * (1 + words) / np.sqrt(pool.accounts.sizes() * pool.texts.sizes())
    votes /= votes.mean()
    return votes


def _standing(pool: Pool, graph: Graph, votes: Floats, options: Options) -> Floats:
    """How like the other tweets each one is, and how widely it was seen."""
    standing = graph.multiply(votes).clip(0)
    if options.social:
        standing *= np.sqrt(np.log2(2 + pool.retweets) * np.log2(2 + pool.followers))
    # The signals do not multiply the floor, so they do little for a tweet that is off the topic.
    return standing + (LEAST_STANDING * standing.mean() or 1)
