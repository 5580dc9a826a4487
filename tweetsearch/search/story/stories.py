"""A search's story in terms of stored tweets, which are primary keys."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summarizer import GROUP_SIMILARITY, Summary
from summarizer.story.disputes import denial
from summarizer.story.figures import Figure, Value, find_figures
from summarizer.story.postings import Postings
from summarizer.story.telling import Story, find_story
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.search.computing import computed, progress
from tweetsearch.search.matching import NotAMatch, fetch
from tweetsearch.search.panel.timeline import Timeline, timeline
from tweetsearch.search.picks.summaries import NEIGHBOURS
from tweetsearch.search.searches import Search


@dataclass(frozen=True)
class Figures:
    figures: list[Figure[int]]
    match_ids: NDArray[np.int64]
    """The primary key at each position that `members` gives."""


@dataclass(frozen=True)
class SearchStory:
    story: Story[int]
    match_ids: NDArray[np.int64]
    timeline: Timeline
    """Stacked by phase."""
    denials: dict[int, int]
    """For each pick, how many of its similar results seem to deny it."""


@computed
def story_of(search: Search) -> SearchStory:
    found = fetch(search)
    progress(1, 2, f"Reading {len(found.match_ids):,} tweets in order")
    story = find_story(_postings(found), found.texts, search.options, search.query)
    phase_of = np.full(len(found.match_ids), -1)
    for index, phase in enumerate(story.phases):
        phase_of[phase.members] = index
    keys = found.source_ids.tolist()
    denials = {keys[pick]: _denials(found, pick) for phase in story.phases for pick in phase.tweets}
    when = timeline(found.times, phase_of, len(story.phases))
    return SearchStory(story.of(keys.__getitem__), found.match_ids, when, denials)


def figures(search: Search) -> Figures:
    """Those of the story, without the work of finding its phases."""
    if cached := story_of.if_cached(search):
        return Figures(cached.story.figures, cached.match_ids)
    return _figures(search.without_method())


def has_figures(search: Search) -> bool:
    """Whether `figures` has nothing to compute."""
    return bool(_figures.if_cached(search.without_method()) or story_of.if_cached(search))


def updates(
    search: Search, summary: Summary[int], picks: Collection[int]
) -> dict[int, list[Figure[int]]]:
    """For some picks, by index, the figures for which later tweets gave another value."""
    known = figures(search).figures
    return {
        pick.index: [figure for figure in known if figure.replaces(pick.tweet)]
        for pick in summary.picks
        if pick.index in picks
    }


def value_tweets(
    search: Search, label: str, wanted: float
) -> tuple[Figure[int], Value[int], TweetQuerySet]:
    """A figure, one of its values, and the matches that gave it."""
    found = figures(search)
    for figure in found.figures:
        for value in figure.values:
            if (figure.label, value.value) == (label, wanted):
                return (
                    figure,
                    value,
                    Tweet.objects.with_ids(found.match_ids[value.members].tolist()),
                )
    raise NotAMatch(
        "These matches have no such figure. They may have changed since the link was made."
    )


@computed
def _figures(search: Search) -> Figures:
    found = fetch(search)
    keys = found.source_ids.tolist()
    read = find_figures(_postings(found), found.texts)
    return Figures([figure.of(keys.__getitem__) for figure in read], found.match_ids)


def _postings(found: Pile) -> Postings:
    return Postings(found.pool, found.times, found.source_of)


def _denials(found: Pile, pick: int) -> int:
    near = found.pool.neighbours(pick, NEIGHBOURS)
    text, *others = found.texts(
        [pick, *(other for other, cosine in near if cosine >= GROUP_SIMILARITY)]
    )
    return sum(bool(denial(text, other)) for other in others)
