"""The counts that a brief is made from. Tweets are keys, as in their pile."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest

import numpy as np

from summarizer import Figure, Summary, Theme
from summarizer.arrays import Floats
from summarizer.story.labels import NO_LABEL
from summarizer.story.reading import find_figures
from summarizer.story.spikes import Spike, find_spikes
from summarizer.themes.phrases import uses
from summarizer.themes.voices import Posters, Voices, voices
from summarizer.timing import DAY, is_stray
from tweetsearch.briefs.phrasing import at, shortened
from tweetsearch.corpus.finding.piles import Keys, Pile
from tweetsearch.search.compare.differences import GroupCounts, text_numbers
from tweetsearch.search.computing import computed, computed_for_any_method
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.matching import pile_of, summarized, themed
from tweetsearch.search.panel.timeline import Timeline, timeline
from tweetsearch.search.searches import Search
from tweetsearch.search.story import stories
from tweetsearch.search.themes.themed import Themed

MOST_BARS = 75
MOST_SPIKES = 3
MOST_CANDIDATES = 12
FRAGMENT = re.compile(r"^\W*https?://|(?:…|\.\.\.)\s*(?:https?://\S*)?$")
"""A text that starts with a link, or was cut short, makes a poor quotation."""


@dataclass(frozen=True)
class Extent:
    """How much there is of a pile."""

    voices: Voices[int]
    span: tuple[datetime, datetime] | None
    """Its first and last times, but for stray dates."""


@dataclass(frozen=True)
class Halves:
    """The dated tweets by theme, before and from the edge of a bar that parts them most evenly."""

    middle: datetime
    before: GroupCounts
    after: GroupCounts


@dataclass(frozen=True)
class Evidence:
    extent: Extent
    themes: list[Theme[int]]
    timeline: Timeline
    """Its one group is the tweets of `spikes`."""
    spikes: list[Spike[int]]
    halves: Halves | None
    figures: list[Figure[int]]
    quotable: dict[int, str]
    """Tweets, each with the label of its theme or spike, the best first."""
    named_in: dict[int, int]


@computed
def evidence_of(search: Search) -> Evidence:
    return evidence(pile_of(search), themed(search), summarized(search).summary)


@computed_for_any_method
def extent_of(search: Search) -> Extent:
    return _extent(pile_of(search))


def evidence(pile: Pile, found: Themed, summary: Summary[int]) -> Evidence:
    postings = stories.postings(pile)
    spikes = (spike.of(pile.source_ids.item) for spike in find_spikes(postings, pile.texts))
    largest = sorted(spikes, key=lambda spike: spike.usual - spike.matches)[:MOST_SPIKES]
    in_spike = np.full(len(pile.match_ids), REMAINDER)
    for spike in largest:
        in_spike[spike.members] = 0
    when = timeline(pile.times, in_spike, ["In a spike"], _most_bars(pile.times))
    figures = [figure.of(pile.source_ids.item) for figure in find_figures(postings, pile.texts)]
    return Evidence(
        extent=_extent(pile),
        themes=found.themes,
        timeline=when,
        spikes=sorted(largest, key=lambda spike: spike.since),
        halves=_halves(pile, found, when),
        figures=figures,
        quotable=_quotable(pile, found, summary, figures, largest),
        named_in=named_in(summary),
    )


def named_in(summary: Summary[int]) -> dict[int, int]:
    """The picks that have no author, each with a copy that names one."""
    return {
        int(pick.tweet): int(pick.named_in) for pick in summary.picks if pick.named_in is not None
    }


def _most_bars(times: Floats) -> int:
    """Finer than the results page's. Over weeks, or where times are only dates, a bar is a day."""
    usual = _usual(times)
    days = int(np.ptp(usual) // DAY) if len(usual) else 0
    most = min(MOST_BARS, max(20, len(usual) // 5))
    return min(most, days + 2) if days > 14 or not (usual % DAY).any() else most


def _usual(times: Floats) -> Floats:
    return times[~np.isnan(times) & ~is_stray(times)]


def _extent(pile: Pile) -> Extent:
    everything = np.zeros(len(pile.source_ids), np.intp)
    (whole,) = voices(pile.pool, everything, 1, Posters(pile.source_of, pile.posters()))
    usual = _usual(pile.times)
    span = (at(usual.min()), at(usual.max())) if len(usual) else None
    return Extent(whole.map(pile.source_ids.item), span)


def _halves(pile: Pile, found: Themed, when: Timeline) -> Halves | None:
    if len(bars := when.bars) < 2:
        return None
    so_far = when.counts.sum(axis=1).cumsum()
    middle = bars[int(np.abs(so_far[:-1] - so_far[-1] / 2).argmin())].until
    theme_of, text_of = found.grouping.group_of, text_numbers(pile)
    before, after = (
        GroupCounts.of(theme_of[half], text_of[half], len(found.themes))
        for half in (pile.times < middle.timestamp(), pile.times >= middle.timestamp())
    )
    return Halves(middle, before, after)


def _quotable(
    pile: Pile,
    found: Themed,
    summary: Summary[int],
    figures: list[Figure[int]],
    spikes: list[Spike[int]],
) -> dict[int, str]:
    """One of each theme in turn, with the spikes after the third. None has an outdated figure."""
    picks = np.array([pick.tweet for pick in summary.picks], np.int64)
    lists = _by_theme(pile, found, picks)
    lists.insert(3, [spike.tweet for spike in spikes])
    outdated = {key for figure in figures for key in figure.outdated}
    current = ([key for key in keys if key not in outdated] for keys in [*lists, picks.tolist()])
    in_turn = [key for keys in zip_longest(*current) for key in keys if key is not None]
    keys = _different_voices(pile, in_turn)[:MOST_CANDIDATES]
    of_spikes = {spike.tweet: spike.label for spike in spikes if spike.label != NO_LABEL}
    labels = zip(keys, found.of_sources.labels_of(keys), strict=True)
    return {key: shortened(label or of_spikes.get(key, "")) for key, label in labels}


def _by_theme(pile: Pile, found: Themed, picks: Keys) -> list[list[int]]:
    """Each theme's whole picks that use its first phrase, and then its typical tweet.

    Themes in another language than the pile's come last.
    """
    rows = pile.pool.rows[pile.source_ids.searchsorted(picks)]
    phrases = [theme.query for theme in found.themes]
    says = uses(pile.pool.tweets.take(rows), phrases).toarray().astype(bool)
    theme_of = found.of_sources.among(picks).group_of
    texts = pile.texts(pile.source_ids.searchsorted(picks).tolist())
    says[[bool(FRAGMENT.search(text)) for text in texts]] = False
    return [
        [*picks[says[:, index] & (theme_of == index)].tolist(), theme.tweet]
        for index, theme in sorted(enumerate(found.themes), key=lambda each: bool(each[1].lang))
    ]


def _different_voices(pile: Pile, keys: list[int]) -> list[int]:
    """One with each text. An author's second comes after every author's first."""
    rows = pile.pool.rows[pile.source_ids.searchsorted(keys)]
    texts = np.sort(np.unique(pile.pool.texts.labels[rows], return_index=True)[1])
    authors = texts[np.unique(pile.pool.accounts.labels[rows[texts]], return_index=True)[1]]
    return [keys[place] for place in sorted(texts, key=lambda place: place not in authors)]
