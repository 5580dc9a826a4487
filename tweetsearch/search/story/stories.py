"""A search's story in terms of stored tweets, which are primary keys."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from django.core.paginator import Page, Paginator

from summarizer import Figure, Spike, Story, Summary, Value
from summarizer.story.finding import find_story
from summarizer.story.postings import Postings
from summarizer.story.reading import find_figures
from summarizer.story.spikes import find_spikes
from tweetsearch.corpus.finding.piles import Keys, Pile
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.search.computing import computed, computed_for_any_method, progress
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
from tweetsearch.search.matching import NotAMatch, pile_of
from tweetsearch.search.panel.timeline import Timeline, stacked
from tweetsearch.search.searches import Search

VALUES_ON_A_PAGE = 50
STALE = "These matches have no such figure. They may have changed since the link was made."


@dataclass(frozen=True)
class Figures:
    figures: list[Figure[int]]
    match_ids: Keys
    """The primary key at each position that `members` gives."""


@dataclass(frozen=True)
class SearchStory:
    story: Story[int]
    match_ids: Keys
    timeline: Timeline
    """Stacked by phase."""


def postings(pile: Pile) -> Postings:
    return Postings(pile.pool, pile.times, pile.source_of, pile.posters, pile.dates)


@computed
def story_of(search: Search) -> SearchStory:
    pile = pile_of(search)
    progress(1, 2, f"Reading {len(pile.match_ids):,} tweets in order")
    story = find_story(postings(pile), pile.texts, search.options)
    phase_of = np.full(len(pile.match_ids), REMAINDER, np.int16)
    for index, phase in enumerate(story.phases):
        phase_of[phase.members] = index
    phases = Grouping(pile.match_ids, phase_of, [phase.label for phase in story.phases])
    return SearchStory(story.of(pile.source_ids.item), pile.match_ids, stacked(pile, phases))


@computed_for_any_method
def spikes(search: Search) -> list[Spike[int]]:
    """Those of the story, without the work of finding its phases and figures."""
    pile = pile_of(search)
    return [spike.of(pile.source_ids.item) for spike in find_spikes(postings(pile), pile.texts)]


@computed_for_any_method
def figures(search: Search) -> Figures:
    """Those of the story, without the work of finding its phases and spikes."""
    if cached := story_of.if_cached(search):
        return Figures(cached.story.figures, cached.match_ids)
    pile = pile_of(search)
    found = find_figures(postings(pile), pile.texts)
    return Figures([figure.of(pile.source_ids.item) for figure in found], pile.match_ids)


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


def figure(search: Search, label: str) -> Figure[int]:
    for found in figures(search).figures:
        if found.label == label:
            return found
    raise NotAMatch(STALE)


def value_page(figure: Figure[int], number: int | None) -> Page[Value[int]]:
    """Some of all its values, in the order in which they were first seen."""
    return Paginator(figure.values, VALUES_ON_A_PAGE).get_page(number)


def value_tweets(
    search: Search, label: str, wanted: float
) -> tuple[Figure[int], Value[int], TweetQuerySet]:
    """A figure, one of its values, and the matches that gave it."""
    found = figure(search, label)
    for value in found.values:
        if value.value == wanted:
            ids = figures(search).match_ids[value.members].tolist()
            return found, value, Tweet.objects.with_ids(ids)
    raise NotAMatch(STALE)
