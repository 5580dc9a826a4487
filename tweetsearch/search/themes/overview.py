"""A search's themes in terms of stored tweets, and the way back from one of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from summarizer import Pick, Theme
from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import TweetQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.search.matching import LEFT_OUT, theme_label, themed
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search, part_id

NO_THEME = "In no theme"


@dataclass(frozen=True)
class Part:
    """A theme, or the matches that are in none."""

    index: int
    id: str | None
    """What `theme=` takes. Tweets that are not stored have no address."""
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
        self._search, self._found = search, themed(search)
        self.matches = len(self._found.groups.ids)
        found, ids = self._found.themes, self._found.source_ids
        posts = summaries.posts(ids[theme.tweet] for theme in found.themes)
        self.themes = [
            self._part(index, theme, posts.get(ids[theme.tweet]))
            for index, theme in enumerate(found.themes)
        ]
        self.remainder = self._part(LEFT_OUT, Theme(NO_THEME, found.remainder, None), None)

    @property
    def parts(self) -> list[Part]:
        """They add up to the matches."""
        return [*self.themes, self.remainder] if self.remainder.size else self.themes

    @property
    def largest(self) -> int:
        return max((part.size for part in self.parts), default=0)

    def of_picks(self, picks: list[Pick[int]]) -> dict[int, Part]:
        """Each pick's theme, by the pick's index. Some are in none."""
        ids, theme_of = self._found.source_ids, self._found.themes.theme_of
        index_of = {pick.tweet: pick.index for pick in picks}
        places = np.flatnonzero(np.isin(ids, list(index_of)) & (theme_of != LEFT_OUT))
        return {index_of[ids[place]]: self.themes[theme_of[place]] for place in places}

    def labelled(self, tweets: TweetQuerySet) -> Iterator[tuple[Record, str | None]]:
        """Stream some of the matches, each with its theme's label."""
        labels, groups = [*(theme.label for theme in self.themes), None], self._found.groups
        return (
            (record, labels[group])
            for batch in exporting.record_batches(tweets)
            for record, group in zip(batch.values(), groups.of_tweets([*batch]), strict=True)
        )

    def _part(self, index: int, theme: Theme[Any], tweet: Record | None) -> Part:
        steps = self._search.steps_to(self._found.name(index))
        return replace(Part.of(index, theme, self.matches, tweet), id=part_id(steps))


@dataclass(frozen=True)
class Stop:
    """A search on the way to a theme, or to what summaries left out."""

    label: str
    search: Search


def trail(search: Search) -> list[Stop]:
    """From all the matches of the first query to this search. Raises `StaleTheme`."""
    return list(_stops(search))


def _stops(search: Search) -> Iterator[Stop]:
    if search.rest:
        yield from _stops(replace(search, rest=0))
        summaries_before = "the summary" if search.rest == 1 else f"{search.rest} summaries"
        yield Stop(f"Left out by {summaries_before}", search)
    elif search.within:
        earlier = search.earlier()
        yield from _stops(earlier)
        if name := search.within[-1].theme:
            yield Stop(theme_label(earlier, name) or NO_THEME, replace(search, query=earlier.query))
        if search.query != earlier.query:
            yield Stop(f"“{search.query}”" if search.query else "All of them", search)
    else:
        yield Stop(f"All for “{search.query}”" if search.query else "All tweets", search)
