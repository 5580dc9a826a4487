"""A pile's phases, and the tweets that show what was new in each."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.options import Options
from summarizer.story.cuts import best_cuts, block_bounds
from summarizer.story.postings import Postings, Texts, moment
from summarizer.story.sample import Sample
from summarizer.timing import is_stray

T = TypeVar("T")

SAMPLE = 8000
"""Content is judged on at most this many tweets, taken at even steps through the pile."""


@dataclass(frozen=True, slots=True)
class Phase(Generic[T]):
    since: datetime
    """When its first tweet was made."""
    until: datetime
    """The second after its last."""
    span: tuple[datetime, datetime]
    """Its first and last times, but for stray dates."""
    label: str
    tweets: list[T]
    """The few that show what was new, in the order that they appeared."""
    members: Ints = field(repr=False, compare=False)
    """The positions of all its tweets."""

    @property
    def matches(self) -> int:
        """How many tweets were made in it, retweets included."""
        return len(self.members)


def find_phases(postings: Postings, texts: Texts, options: Options, query: str) -> list[Phase[int]]:
    """In order of time. Their `tweets` are positions among the pool's inputs."""
    order = postings.in_order
    if not len(order):
        return []
    times = postings.times[order]
    usual = without_strays(times)
    steps = np.linspace(0, len(order) - 1, min(len(order), SAMPLE)).round().astype(np.intp)
    sampled = usual[steps]
    sample = Sample(postings.pool, postings.rows[order[steps]], texts)
    blocks = block_bounds(sampled)
    cuts = best_cuts(sampled, blocks, *sample.sums(blocks))
    bounds = [*usual.searchsorted(sampled[cuts[:-1]]).tolist(), len(order)]
    return [
        Phase(
            since=moment(times[start]),
            until=moment(times[stop - 1]) + timedelta(seconds=1),
            span=(moment(usual[start]), moment(usual[stop - 1])),
            label=label,
            tweets=tweets,
            members=order[start:stop],
        )
        for (start, stop), (label, tweets) in zip(
            pairwise(bounds), sample.describe(cuts, options, query), strict=True
        )
    ]


def without_strays(times: Floats) -> Floats:
    """Sorted times, with the stray ones moved to the nearest of the others, if there are any."""
    near = times[~is_stray(times)]
    return times.clip(near[0], near[-1]) if len(near) else times
