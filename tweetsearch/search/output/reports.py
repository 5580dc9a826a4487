"""A summary together with its themes, as the commands print it and the exports save it."""

from dataclasses import dataclass

from summarizer import Pick, Summary, find_themes
from tweetsearch.corpus.records import Record
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.searches import Search
from tweetsearch.search.themes import Overview, Part


@dataclass(frozen=True)
class Report:
    matches: int
    picks: list[Pick[Record]]
    themes: list[Part]
    theme_of: dict[int, Part]
    """By the pick's index. Some picks are in no theme."""

    @property
    def covered(self) -> int:
        return sum(pick.stands_for for pick in self.picks)

    @property
    def in_no_theme(self) -> int:
        return self.matches - sum(theme.size for theme in self.themes)


def of_search(search: Search, order: str = "importance") -> Report:
    summary, overview = summaries.summary(search), Overview(search)
    picks = listing.ordered_picks(summary, order)
    return Report(summary.total, picks, overview.themes, overview.of_picks(summary.picks))


def of_unstored(summary: Summary[Record]) -> Report:
    posts, ranking = summary.tweets, summary.ranking
    found = find_themes(ranking.pool, lambda positions: [posts[at].text for at in positions])
    themes = [
        Part.of(index, theme, summary.total, posts[theme.tweet])
        for index, theme in enumerate(found.themes)
    ]
    placed = enumerate(found.theme_of[ranking.picks].tolist())
    theme_of = {index: themes[theme] for index, theme in placed if theme >= 0}
    return Report(summary.total, summary.picks, themes, theme_of)
