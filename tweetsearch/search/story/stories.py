"""A search's story in terms of stored tweets, which are primary keys."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from summarizer import GROUP_SIMILARITY, Summary
from summarizer.story.disputes import denial
from summarizer.story.figures import Figure, Value, find_figures
from summarizer.story.finding import Story, find_story
from summarizer.story.postings import Postings
from tweetsearch.corpus.finding.piles import Keys, Pile
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.search.computing import computed, computed_for_any_method, progress
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
from tweetsearch.search.matching import NotAMatch, pile_of
from tweetsearch.search.panel.timeline import Timeline, stacked
from tweetsearch.search.picks.summaries import NEIGHBOURS
from tweetsearch.search.searches import Search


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
    denials: dict[int, int]
    """For each pick, how many of its similar results seem to deny it."""


@computed
def story_of(search: Search) -> SearchStory:
    pile = pile_of(search)
    progress(1, 2, f"Reading {len(pile.match_ids):,} tweets in order")
    story = find_story(_postings(pile), pile.texts, search.options, search.query)
    phase_of = np.full(len(pile.match_ids), REMAINDER, np.int16)
    for index, phase in enumerate(story.phases):
        phase_of[phase.members] = index
    phases = Grouping(pile.match_ids, phase_of, [phase.label for phase in story.phases])
    keys = pile.source_ids.tolist()
    denials = {keys[pick]: _denials(pile, pick) for phase in story.phases for pick in phase.tweets}
    return SearchStory(story.of(keys.__getitem__), pile.match_ids, stacked(pile, phases), denials)


@computed_for_any_method
def figures(search: Search) -> Figures:
    """Those of the story, without the work of finding its phases."""
    if cached := story_of.if_cached(search):
        return Figures(cached.story.figures, cached.match_ids)
    pile = pile_of(search)
    found = find_figures(_postings(pile), pile.texts)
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


def value_tweets(
    search: Search, label: str, wanted: float
) -> tuple[Figure[int], Value[int], TweetQuerySet]:
    """A figure, one of its values, and the matches that gave it."""
    found = figures(search)
    for figure in found.figures:
        for value in figure.values:
            if (figure.label, value.value) == (label, wanted):
                ids = found.match_ids[value.members].tolist()
                return figure, value, Tweet.objects.with_ids(ids)
    raise NotAMatch(
        "These matches have no such figure. They may have changed since the link was made."
    )


def _postings(found: Pile) -> Postings:
    return Postings(found.pool, found.times, found.source_of)


def _denials(found: Pile, pick: int) -> int:
    near = found.pool.neighbours(pick, NEIGHBOURS)
    text, *others = found.texts(
        [pick, *(other for other, cosine in near if cosine >= GROUP_SIMILARITY)]
    )
    return sum(bool(denial(text, other)) for other in others)
