"""A page's picks, each with what other views of the same pile say of it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from summarizer import Figure, Pick, Summary
from summarizer.story.claims import claims, prose
from tweetsearch.corpus.records import Record
from tweetsearch.search.computing import Pending
from tweetsearch.search.searches import Search
from tweetsearch.search.story import stories
from tweetsearch.search.themes.overview import Part

AT_ONCE = 2000
"""A summary of more matches than this is shown first, and asks about its figures afterwards."""


@dataclass(frozen=True)
class Card:
    pick: Pick[Record]
    theme: Part | None
    updates: list[Figure[int]]
    """The figures for which later tweets gave another value than this one does."""


@dataclass(frozen=True)
class Cards:
    cards: list[Card]
    awaited: list[int]
    """The picks that give a quantity, if the figures are not known yet."""
    largest: int
    """The most that any pick of the summary stands for."""


def cards(
    search: Search, summary: Summary[int], picks: list[Pick[Record]], theme_of: Mapping[int, Part]
) -> Cards:
    awaited = [pick.index for pick in picks if claims(prose(pick.tweet.text), frozenset())]
    updates: dict[int, list[Figure[int]]] = {}
    if awaited and (summary.total <= AT_ONCE or stories.figures.if_cached(search)):
        with suppress(Pending):
            updates, awaited = stories.updates(search, summary, awaited), []
    found = [Card(pick, theme_of.get(pick.index), updates.get(pick.index, [])) for pick in picks]
    return Cards(found, awaited, max(summary.group_sizes, default=0))
