"""Find a pool's themes on a sample of it, then place and count every tweet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import SCRAMBLE, Ints, unit_rows
from summarizer.coverage.quality import quality
from summarizer.pile.pool import Pool
from summarizer.themes.clustering import cluster, membership
from summarizer.themes.labels import label_groups
from summarizer.themes.space import Space

T = TypeVar("T")

SAMPLE = 3000
LABEL_SAMPLE = 150
BLOCK_SIZE = 10_000
LEAST_FIT = 0.08


@dataclass(frozen=True, slots=True)
class Theme(Generic[T]):
    label: str
    size: int
    """How many tweets it has, retweets included."""
    tweet: T
    """A typical, readable one of them."""


@dataclass(frozen=True)
class Themes:
    """Themes in terms of positions in the input."""

    themes: list[Theme[int]]
    """Largest first."""
    theme_of: Ints
    """For each input, its index in `themes`, or -1."""
    remainder: int
    """How many tweets fit no theme."""


def find_themes(pool: Pool, texts: Callable[[list[int]], Sequence[str]], query: str = "") -> Themes:
    """`texts` gives the texts at some positions in the input. No label only repeats `query`."""
    if not len(pool):
        return Themes([], np.zeros(0, np.intp), 0)
    keys = pool.tweets.text_keys()
    keys, distinct, text_of = np.unique(keys, return_index=True, return_inverse=True)
    counts = np.bincount(text_of[pool.rows], pool.counts)
    weights = np.sqrt(counts.clip(1))
    luck = ((keys * SCRAMBLE >> 11) + 1) / 2**53
    order = np.argsort(luck / weights, kind="stable")
    chosen = order[:SAMPLE]
    if len(order) > SAMPLE:
        weights = weights.clip((weights / luck)[order[SAMPLE]])
    weights = weights[chosen] / weights[chosen].min()
    sample = distinct[chosen]
    space = Space.around(pool, sample, weights)
    points = space.points(sample)
    groups, scores = cluster(points, weights)
    centres = unit_rows(points.sums(membership(groups, weights)))
    placed = np.empty(len(keys), np.intp)
    fit = points.dot(centres)[np.arange(len(groups)), groups]
    placed[chosen] = np.where(fit >= LEAST_FIT, groups, -1)
    for start in range(SAMPLE, len(order), BLOCK_SIZE):
        block = order[start : start + BLOCK_SIZE]
        cosines = space.points(distinct[block]).dot(centres)
        placed[block] = np.where(cosines.max(axis=1) >= LEAST_FIT, cosines.argmax(axis=1), -1)
    sizes = np.bincount(placed + 1, counts, len(centres) + 1)[1:].astype(int)
    ranked = [g for g in np.argsort(-sizes, kind="stable") if sizes[g]]
    index = np.full(len(centres) + 1, -1)
    index[ranked] = np.arange(len(ranked))
    merit = (
        scores[np.arange(len(groups)), groups] * fit * np.sqrt(quality(pool.tweets.take(sample)))
    )
    members = [np.flatnonzero(placed[chosen] == g) for g in ranked]
    positions = pool.positions[sample]
    wanted = [p for m in members for p in positions[m[:LABEL_SAMPLE]].tolist()]
    text_at = dict(zip(wanted, texts(wanted), strict=True))
    labels = label_groups(
        [[text_at[p] for p in positions[m[:LABEL_SAMPLE]].tolist()] for m in members],
        sizes[ranked].tolist(),
        query,
    )
    themes = [
        Theme(label, int(sizes[g]), int(positions[m[merit[m].argmax()]]))
        for label, g, m in zip(labels, ranked, members, strict=True)
    ]
    return Themes(themes, index[placed][text_of[pool.rows]], int(counts[placed < 0].sum()))
