"""A summary and its themes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

from pydantic import Field

import summarizer
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.output.reports import Model, Report, Rows
from tweetsearch.search.output.tweets import Shown, Tweet, tweet_rows
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.themes.overview import NO_THEME, Overview, Part
from tweetsearch.wording import counted, percent


class Pick(Tweet):
    score: float
    stands_for: int
    reasons: summarizer.Reasons

    @classmethod
    def of_pick(cls, pick: summarizer.Pick[Record], **given: Any) -> Self:
        given |= {"score": pick.score, "stands_for": pick.stands_for, "reasons": pick.reasons}
        return cls.of(
            pick.tweet, retweets=pick.reasons.retweet_count or pick.tweet.retweets, **given
        )


class Summary(Model):
    """The picks' `stands_for` and `remainder` add up to `matches`."""

    matches: int
    results: Sequence[Pick]
    remainder: int

    @classmethod
    def of_picks(cls, matches: int, picks: Iterable[Pick], **given: Any) -> Self:
        results = list(picks)
        remainder = matches - sum(pick.stands_for for pick in results)
        return cls(matches=matches, results=results, remainder=remainder, **given)


class Theme(Model):
    id: str | None = Field(description="Send it as `theme` to any route, for only its matches.")
    label: str
    size: int
    lang: str | None = Field(description="Its language, if that is not the matches’ main one.")
    tweet: Shown = Field(description="A typical one, unless it was removed a moment ago.")


class Themes(Report):
    """The themes' sizes and `remainder` add up to `matches`."""

    matches: int
    themes: list[Theme]
    remainder: int
    remainder_id: str | None = Field(description="As a theme’s id, for “Other talk”.")

    def rows(self) -> Rows:
        yield "theme", "tweets", "share", "typical_tweet", "url"
        for label, size, tweet in _parts(self.themes, self.remainder):
            share = round(size / self.matches, 4)
            yield label, size, share, tweet and tweet.text, tweet and tweet.url


class ThemedPick(Pick):
    theme: str | None
    theme_size: int | None


class ThemedSummary(Summary, Report):
    title = "Summary of {}"

    results: list[ThemedPick]
    themes: list[Theme]
    in_no_theme: int
    kept: list[str] = Field([], exclude=True)

    def rows(self) -> Rows:
        more = "stands_for", "score", "theme", "theme_size"
        picks = ((pick, [getattr(pick, name) for name in more]) for pick in self.results)
        return tweet_rows(picks, *more, kept=self.kept)

    def blocks(self) -> Iterator[Block]:
        if not self.matches:
            yield "No tweets match."
            return
        yield f"{counted(self.matches, 'tweet')} in {counted(len(self.themes), 'theme')}."
        rows = [
            (percent(size / self.matches), f"{size:,}", label, tweet.text if tweet else "")
            for label, size, tweet in _parts(self.themes, self.in_no_theme)
        ]
        yield Table(["Share", "Tweets", "Theme", "A typical tweet"], rows)
        covered = f"{self.matches - self.remainder:,} of {counted(self.matches, 'tweet')}"
        yield Heading(f"{counted(len(self.results), 'pick')}, for {covered}")
        for pick in self.results:
            theme = f"theme: {pick.theme}" if pick.theme else ""
            yield pick.quoted(f"stands for {pick.stands_for:,}", theme)


def themes(form: SearchForm) -> Themes:
    """What the matches are about, largest theme first."""
    overview = Overview(form.search())
    return Themes.of(
        overview, remainder=overview.remainder.size, remainder_id=overview.remainder.id
    )


def summary(form: SearchForm) -> ThemedSummary:
    search = form.search()
    found, overview = summaries.summary(search), Overview(search)
    picks = listing.ordered_picks(found, form.cleaned_data["order"])
    kept = list(kept_columns(search.collections).values())
    return _themed(found.total, picks, overview.themes, overview.of_picks(found.picks), kept)


def unstored_summary(found: summarizer.Summary[Record]) -> ThemedSummary:
    posts, ranking = found.tweets, found.ranking
    themed = summarizer.find_themes(ranking.pool, lambda wanted: [posts[at].text for at in wanted])
    parts = [
        Part.of(index, theme, found.total, posts[theme.tweet])
        for index, theme in enumerate(themed.themes)
    ]
    placed = enumerate(themed.theme_of[ranking.picks].tolist())
    theme_of = {pick: parts[theme] for pick, theme in placed if theme >= 0}
    return _themed(found.total, found.picks, parts, theme_of, [])


def _themed(
    matches: int,
    picks: list[summarizer.Pick[Record]],
    parts: list[Part],
    theme_of: dict[int, Part],
    kept: list[str],
) -> ThemedSummary:
    results = (
        ThemedPick.of_pick(pick, theme=theme and theme.label, theme_size=theme and theme.size)
        for pick in picks
        for theme in [theme_of.get(pick.index)]
    )
    rest = matches - sum(part.size for part in parts)
    return ThemedSummary.of_picks(matches, results, themes=parts, in_no_theme=rest, kept=kept)


def _parts(found: list[Theme], remainder: int) -> list[tuple[str, int, Tweet | None]]:
    """They add up to the matches."""
    parts = [(theme.label, theme.size, theme.tweet) for theme in found]
    return [*parts, (NO_THEME, remainder, None)] if remainder else parts
