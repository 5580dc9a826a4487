"""Which tweets a search is of, and the two ways of dividing them: by picks and by themes.

These depend on each other, since a search may be of one theme, or of what a summary left out.
The summarizer computes. Here tweets are primary keys, so that the results are small to cache.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, cast

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

import summarizer
from summarizer import Ranking, Summary
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.finding.piles import Pile, fetch_pile
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.search.computing import computed, progress
from tweetsearch.search.searches import PAGE_SIZE, USUAL_SIZES, Search

LEFT_OUT = -1
"""The group of the matches that no pick stands for, or that are in no theme."""


class NotAMatch(LookupError):
    """A search does not have the tweet that was asked about."""


class StaleTheme(NotAMatch):
    def __init__(self, search: Search) -> None:
        super().__init__(
            "The collection has changed since this link was made, and its themes with it."
        )
        self.search = search
        """The search whose themes have changed."""


@dataclass(frozen=True)
class Groups:
    """The group that each match is in."""

    ids: NDArray[np.int64]
    """In rising order."""
    group_of: NDArray[np.int16]

    @classmethod
    def of(cls, found: Pile, group_of_source: NDArray[Any]) -> Groups:
        order = found.match_ids.argsort(kind="stable")
        return cls(found.match_ids[order], group_of_source.astype(np.int16)[found.source_of[order]])

    def of_tweets(self, ids: list[int]) -> list[int]:
        """A tweet that was stored since is left out."""
        places = self.ids.searchsorted(ids)
        is_known = places < self.ids.searchsorted(ids, side="right")
        groups = np.full(len(ids), LEFT_OUT, np.int16)
        groups[is_known] = self.group_of[places[is_known]]
        return groups.tolist()

    def tweets(self, group: int) -> TweetQuerySet:
        return Tweet.objects.with_ids(self.ids[self.group_of == group].tolist())


@dataclass(frozen=True)
class Summarized:
    summary: Summary[int]
    groups: Groups
    with_neighbours: int
    """For how many of its first picks the summary knows the similar tweets."""


@dataclass(frozen=True)
class Themed:
    themes: summarizer.Themes
    source_ids: NDArray[np.int64]
    """The primary key at each position."""
    groups: Groups
    digest: int
    """Of the matches' content, in any order."""

    def name(self, index: int) -> str:
        """A theme's name in a link. It lapses if the matches change, and passes to no other."""
        theme = None if index == LEFT_OUT else self.themes.themes[index]
        facts = self.digest, index, theme and (theme.label, theme.size)
        return blake2b(repr(facts).encode(), digest_size=5).hexdigest()


def matches(search: Search) -> TweetQuerySet:
    """The tweets that the search is of, with `within` and `rest` applied."""
    if search.rest:
        return summarized(search.before()).groups.tweets(LEFT_OUT)
    if not search.within:
        return search.tweets()
    earlier = search.earlier()
    if name := search.within[-1].theme:
        part = themed(earlier).groups.tweets(theme_index(earlier, name))
    else:
        part = matches(earlier)
    return part if search.query == earlier.query else part.filter(as_filter(search.condition))


def fetch(search: Search) -> Pile:
    return fetch_pile(matches(search))


def check_themes(search: Search) -> None:
    """Raise `StaleTheme` now, rather than let a job fail with it."""
    if search.within:
        check_themes(earlier := search.earlier())
        if name := search.within[-1].theme:
            theme_index(earlier, name)


def theme_index(search: Search, name: str) -> int:
    found = themed(search)
    for index in range(LEFT_OUT, len(found.themes.themes)):
        if found.name(index) == name:
            return index
    raise StaleTheme(search)


def theme_label(search: Search, name: str) -> str:
    """Empty for the matches that are in no theme."""
    index = theme_index(search, name)
    return "" if index == LEFT_OUT else themed(search).themes.themes[index].label


@computed
def summarized(search: Search) -> Summarized:
    found = fetch(search)
    progress(1, 3, f"Ranking {len(found.match_ids):,} tweets")
    ranking = Ranking(found.pool, search.options, search.summary_size(len(found.packed)))
    progress(2, 3, "Finding what each pick stands for")
    # The others' are found when asked for, unless that would take another job.
    kept = USUAL_SIZES[-1] if len(found.match_ids) > settings.INLINE_MATCHES else PAGE_SIZE
    ranking.detach(neighbours_of=kept)
    summary = Summary(cast("list[int]", found.source_ids), ranking)
    return Summarized(summary, Groups.of(found, ranking.groups), kept)


def themed(search: Search) -> Themed:
    return _themed(search.without_method())


def has_themes_ready(search: Search) -> bool:
    return _themed.is_cached(search.without_method())


@computed
def _themed(search: Search) -> Themed:
    found = fetch(search)
    progress(1, 2, f"Finding the themes of {len(found.match_ids):,} tweets")
    themes = summarizer.find_themes(found.pool, found.texts, _known_words(search))
    digest = int(np.fromiter(map(zlib.crc32, found.packed), np.int64) @ found.pool.counts)
    return Themed(themes, found.source_ids, Groups.of(found, themes.theme_of), digest)


def _known_words(search: Search) -> str:
    """What the reader has already chosen, and no label should only repeat."""
    if not search.within or not (name := search.within[-1].theme):
        return search.query
    return f"{search.query} {theme_label(search.earlier(), name)}"
