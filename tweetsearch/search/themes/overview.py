"""A search's themes with their stored tweets and addresses, and the way back from one of them."""

from dataclasses import dataclass, replace
from typing import Any

from summarizer import Pick, Theme
from tweetsearch.corpus.records import Record
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.matching import chosen_group, themed
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search, is_too_deep, part_id

NO_THEME = "In no theme"


@dataclass(frozen=True)
class Part:
    """A theme, or the matches that are in none."""

    index: int
    id: str | None
    """What `theme=` takes. There is none at the deepest nesting, or for tweets not stored."""
    label: str
    size: int
    share: float
    tweet: Record | None
    lang: str | None
    """The language of most of it, if that is not the matches' main one."""

    @classmethod
    def of(cls, index: int, theme: Theme[Any], total: int, tweet: Record | None) -> "Part":
        return cls(
            index, None, theme.label, theme.size, theme.size / max(1, total), tweet, theme.lang
        )


class Overview:
    """What a search's matches are about."""

    def __init__(self, search: Search) -> None:
        found = themed(search)
        self.matches, self.timeline = len(found.grouping.ids), found.timeline
        self._of_sources = found.of_sources
        posts = summaries.posts(theme.tweet for theme in found.themes)

        def part(index: int, theme: Theme[Any]) -> Part:
            steps = search.steps_to(found.name(index))
            address = None if is_too_deep(steps) else part_id(steps)
            return replace(Part.of(index, theme, self.matches, posts.get(theme.tweet)), id=address)

        self.themes = [part(index, theme) for index, theme in enumerate(found.themes)]
        self.remainder = part(REMAINDER, Theme(NO_THEME, found.grouping.sizes[REMAINDER], None))
        self.parts = [*self.themes, self.remainder] if self.remainder.size else self.themes
        """They add up to the matches."""
        self.largest = max((part.size for part in self.parts), default=0)

    def of_picks(self, picks: list[Pick[int]]) -> dict[int, Part]:
        """Each pick's theme, by the pick's index. Some are in none."""
        groups = self._of_sources.among([pick.tweet for pick in picks]).group_of
        placed = zip(picks, groups, strict=True)
        return {pick.index: self.themes[group] for pick, group in placed if group != REMAINDER}


@dataclass(frozen=True)
class Stop:
    """A search on the way to a theme, or to what summaries left out."""

    label: str
    search: Search
    is_part: bool = False
    """Whether a group was chosen, rather than a query typed."""


def trail(search: Search) -> list[Stop]:
    """From all the matches of the first query to this search. Raises `StaleTheme`."""
    if search.rest:
        summaries_before = "the summary" if search.rest == 1 else f"{search.rest} summaries"
        left_out = Stop(f"Left out by {summaries_before}", search, is_part=True)
        return [*trail(replace(search, rest=0)), left_out]
    if not search.within:
        return [Stop(f"All for “{search.query}”" if search.query else "All tweets", search)]
    stops = trail(earlier := search.earlier())
    if chosen := chosen_group(search):
        label = [*chosen[0].labels, NO_THEME][chosen[1]]
        stops.append(Stop(label, replace(search, query=earlier.query), is_part=True))
    if search.query != earlier.query:
        stops.append(Stop(f"“{search.query}”" if search.query else "All of them", search))
    return stops
