"""A search's matches, their pile, and their groupings by pick and by theme.

These depend on each other, since a search may be narrowed to a group of an earlier search.
The summarizer computes. Here tweets are primary keys, so that the results are small to cache.
"""

from dataclasses import dataclass, replace
from typing import cast

from django.conf import settings

from summarizer import Ranking, Summary
from tweetsearch.corpus import cache
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.finding import recent
from tweetsearch.corpus.finding.piles import Pile, fetch_pile
from tweetsearch.corpus.models import TweetQuerySet
from tweetsearch.search.computing import computed, computed_for_any_method, key_lock, progress
from tweetsearch.search.groupings import stored, voices
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
from tweetsearch.search.searches import PAGE_SIZE, USUAL_SIZES, Search
from tweetsearch.search.themes.themed import Themed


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
class Summarized:
    summary: Summary[int]
    grouping: Grouping
    with_neighbours: int
    """For how many of its first picks the summary knows the similar tweets."""


def matches(search: Search) -> TweetQuerySet:
    """The tweets that the search is of, with `within` and `rest` applied."""
    if not search.rest and not search.within:
        return search.tweets()
    earlier, chosen = search.earlier(), chosen_group(search)
    part = chosen[0].tweets(chosen[1]) if chosen else matches(earlier)
    return part if search.query == earlier.query else part.filter(search.as_filter())


def chosen_group(search: Search) -> tuple[Grouping, int] | None:
    """The group of the earlier search's matches to which this one is narrowed, if any."""
    if search.rest:
        return summarized(search.earlier()).grouping, REMAINDER
    if not search.within:
        return None
    earlier, step = search.earlier(), search.within[-1]
    if step.by in ("theme", "says"):
        if not step.theme:
            return None
        if (index := (found := themed(earlier)).index(step.theme)) is not None:
            return found.grouping if step.by == "theme" else found.saying, index
    elif (grouping := _by_voice(earlier, step.by.lstrip("-"), step.theme)).labels:
        return grouping, REMAINDER if step.by == "-account" else 0
    raise StaleTheme(earlier)


def prepare(search: Search) -> None:
    """Raise `StaleTheme` now, rather than let a job fail with it. Wait for stored groupings."""
    stored.resolved(search.condition, search.collections, search.patient)
    if search.within:
        prepare((search := replace(search, rest=0)).earlier())
        chosen_group(search)


def pile_of(search: Search) -> Pile:
    """What every view of a search is computed from. Threads share it, so it must not be changed."""
    key = cache.make_key(search.collections, search.without_method().identity)
    encoder = vectors.encoder_id(search.collections)
    with key_lock(key):
        return recent.kept_or_fetched(key, lambda: fetch_pile(matches(search), encoder))


@computed
def summarized(search: Search) -> Summarized:
    pile = pile_of(search)
    progress(1, 3, f"Ranking {len(pile.match_ids):,} tweets")
    size = search.summary_size(len(pile.source_ids))
    ranking = Ranking(pile.pool, search.options, size, pile.dates)
    progress(2, 3, "Finding what each pick stands for")
    # The others' are found when asked for, unless that would take another job.
    kept = USUAL_SIZES[-1] if len(pile.match_ids) > settings.INLINE_MATCHES else PAGE_SIZE
    ranking.detach(neighbours_of=kept)
    ranks = [f"Pick {index + 1}" for index in range(len(ranking.picks))]
    summary = Summary(cast("list[int]", pile.source_ids), ranking)
    return Summarized(summary, Grouping.of_sources(pile, ranking.groups, ranks), kept)


@computed_for_any_method
def themed(search: Search) -> Themed:
    pile = pile_of(search)
    progress(1, 2, f"Finding the themes of {len(pile.match_ids):,} tweets")
    return Themed.of(pile)


@computed_for_any_method
def _by_voice(search: Search, by: str, source: str) -> Grouping:
    pile = pile_of(search)
    return voices.each_text_once(pile) if by == "once" else voices.sharing(pile, by, source)


def groupings(search: Search) -> dict[str, Grouping]:
    """Those that an export of the matches has a column for, by its name."""
    others = stored.stored_groupings(search.collections).values()
    return {"theme": themed(search).grouping} | {g.name: g.load(search.patient) for g in others}
