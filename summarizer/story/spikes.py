"""A pile's spikes: each burst of tweets, with what it was about and who made it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Ints
from summarizer.pile.packing import Flag
from summarizer.pile.pool import Pool
from summarizer.story.bursts import Burst, find_bursts
from summarizer.story.labels import NO_LABEL, label_spans
from summarizer.story.postings import Postings, Texts, moment
from summarizer.themes.labels import Label
from summarizer.themes.phrases import uses
from summarizer.themes.voices import Posters, Voices, voices
from summarizer.timing import is_stray

T = TypeVar("T")
U = TypeVar("U")

EARLY = 20


@dataclass(frozen=True, slots=True)
class Spike(Generic[T]):
    since: datetime
    until: datetime
    """The first moment after it."""
    label: str
    """Phrases that its tweets use far more than the others do."""
    usual: float
    """How many tweets such a span usually has."""
    tweet: T
    """The earliest tweet that says what it was about."""
    voices: Voices[T]
    members: Ints = field(repr=False, compare=False)
    """The positions of all its tweets."""

    @property
    def matches(self) -> int:
        """How many tweets were made in it, retweets included."""
        return len(self.members)

    @property
    def kind(self) -> str:
        """What makes half of its extra tweets: "one tweet", "one account" or "many voices"."""
        tops = {"one tweet": self.voices.top_text, "one account": self.voices.top_account}
        half = (self.matches - self.usual) / 2
        return next((kind for kind, top in tops.items() if top and top.size >= half), "many voices")

    def of(self, tweet: Callable[[T], U]) -> "Spike[U]":
        """The same spike, with something else for each tweet."""
        own = tweet(self.tweet), self.voices.map(tweet)
        return Spike(self.since, self.until, self.label, self.usual, *own, self.members)


def find_spikes(postings: Postings, texts: Texts) -> list[Spike[int]]:
    """In order of time. Their tweets are positions among the pool's inputs."""
    order = postings.in_order[~is_stray(postings.times[postings.in_order])]
    times = postings.times[order]
    if not (bursts := find_bursts(times)):
        return []
    spans = [order[slice(*times.searchsorted([burst.since, burst.until]))] for burst in bursts]
    labels = label_spans(postings, spans, texts)
    accounts = postings.accounts() if postings.accounts else np.zeros(len(postings), np.intp)
    return [_spike(*each, postings, accounts) for each in zip(bursts, spans, labels, strict=True)]


def _spike(
    burst: Burst, members: Ints, label: Label, postings: Postings, accounts: NDArray[np.integer]
) -> Spike[int]:
    pool, rows, places = _counted(postings, members)
    (own,) = voices(pool, np.zeros(len(rows), np.intp), 1, Posters(places, accounts[members]))
    if own.top_text and own.top_text.size >= (len(members) - burst.usual) / 2:
        place = own.top_text.tweet
    else:
        is_new = postings.first_seen[rows[places]] >= burst.since
        place = _first_to_tell(pool, places[is_new] if is_new.any() else places, label)
    tweet = postings.earliest([rows[place]]).positions.item()
    whole = own.map(lambda place: int(postings.pool.positions[rows[place]]))
    span = moment(burst.since), moment(burst.until)
    return Spike(*span, label.text or NO_LABEL, burst.usual, tweet, whole, members)


def _counted(postings: Postings, members: Ints) -> tuple[Pool, Ints, Ints]:
    """A pool that counts only these tweets, its rows in the whole pool, and each tweet's place."""
    rows, places, counts = np.unique(
        postings.rows[members], return_inverse=True, return_counts=True
    )
    pool = postings.pool.take(rows)
    pool.counts = counts
    return pool, rows, places


def _first_to_tell(pool: Pool, places: Ints, label: Label) -> int:
    """The first that uses two of the label's phrases, or else one, soon after any does.

    `places` is in order of time. A reply, which needs its thread, comes last.
    """
    used = uses(pool.tweets, label.phrases).sum(axis=1).clip(max=2)[places]
    start = int(np.argmax(used > 0))
    early = slice(start, start + EARLY)
    return int(
        places[early][np.argmax(used[early] - pool.tweets.flagged(Flag.REPLY)[places[early]])]
    )
