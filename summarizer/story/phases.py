"""A pile's phases, and the tweets that show what was new in each."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.options import Options
from summarizer.story.cuts import best_cuts, block_bounds
from summarizer.story.labels import NO_LABEL, label_spans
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
    """Phrases that its new tweets use far more than the others do."""
    tweets: list[T]
    """The few that show what was new, in the order that they appeared."""
    members: Ints = field(repr=False, compare=False)
    """The positions of all its tweets."""

    @property
    def matches(self) -> int:
        """How many tweets were made in it, retweets included."""
        return len(self.members)


def find_phases(postings: Postings, texts: Texts, options: Options) -> list[Phase[int]]:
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
    newest = list(sample.newest(cuts))
    spans = [
        _naming(order[start:stop], sample.rows[places], postings)
        for (start, stop), places in zip(pairwise(bounds), newest, strict=True)
    ]
    labels = label_spans(postings, spans, texts)
    picks = sample.picks(newest, np.diff(bounds) / len(order), labels, options)
    return [
        Phase(
            since=moment(times[start]),
            until=moment(times[stop - 1]) + timedelta(seconds=1),
            span=(moment(usual[start]), moment(usual[stop - 1])),
            label=label.text or NO_LABEL,
            tweets=_earliest_first(rows, postings),
            members=order[start:stop],
        )
        for (start, stop), label, rows in zip(pairwise(bounds), labels, picks, strict=True)
    ]


def _naming(members: Ints, new_rows: Ints, postings: Postings) -> Ints:
    """The tweets that name a phase: its newest, if it has any, and only √n of n retweets."""
    if len(new_rows):
        members = members[np.isin(postings.rows[members], new_rows)]
    by_row = members[postings.rows[members].argsort(kind="stable")]
    rows = postings.rows[by_row]
    kept: Ints = by_row[np.sqrt(np.arange(len(rows)) - rows.searchsorted(rows) + 1) % 1 == 0]
    return kept


def _earliest_first(rows: Ints, postings: Postings) -> list[int]:
    copies = postings.earliest(rows.tolist()).positions
    times = np.fmin(
        postings.dates(copies.tolist()), postings.first_seen[postings.pool.rows[copies]]
    )
    return [int(position) for position in copies[times.argsort(kind="stable")]]


def without_strays(times: Floats) -> Floats:
    """Sorted times, with the stray ones moved to the nearest of the others, if there are any."""
    near = times[~is_stray(times)]
    return times.clip(near[0], near[-1]) if len(near) else times
