"""A summary and its themes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, Self

from pydantic import Field

import summarizer
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.output.reports import Model, Report, Rows
from tweetsearch.search.output.tweets import Shown, Tweet, tweet_rows
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.themes.overview import Overview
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


class Notice(Model):
    """One text, or one account's tweets and the retweets of them, makes up much of some matches."""

    kind: Literal["text", "account"]
    size: int
    tweet: Shown = Field(description="One with that text, or by that account.")
    id: str | None = Field(description="As a theme’s id, for those tweets.")
    without_id: str | None = Field(description="For each text once, or without the account.")
    sentence: str


class Theme(Model):
    id: str | None = Field(description="Send it as `theme` to any route, for only its matches.")
    label: str
    size: int
    says: int = Field(description="How many of its tweets use a phrase of its label.")
    says_id: str | None = Field(description="As `id`, for those.")
    texts: int = Field(description="Distinct, but for case, punctuation, links and names.")
    accounts: int | None = Field(description="Distinct ones that posted or retweeted, if known.")
    notices: list[Notice]
    languages: dict[str, int] = Field(description="Its tweets in each, if it spans several.")
    lang: str | None = Field(description="Its language, if that is not the matches’ main one.")
    tweet: Shown = Field(description="A typical one, unless it was removed a moment ago.")

    def shown(self) -> list[str]:
        accounts = f"{self.accounts:,}" if self.accounts else ""
        text = self.tweet.text if self.tweet else ""
        return [f"{self.size:,}", self.label, f"{self.texts:,}", accounts, text]


class Themes(Report):
    """The themes' sizes and `remainder` add up to `matches`."""

    matches: int
    texts: int
    accounts: int | None
    notices: list[Notice]
    once_id: str | None = Field(description="As a theme’s id, for one match of each text.")
    themes: list[Theme]
    remainder: int
    remainder_id: str | None = Field(description="As a theme’s id, for “Other talk”.")
    other: Theme = Field(exclude=True)

    def rows(self) -> Rows:
        yield "theme tweets share typical_tweet url says texts accounts notice".split()
        for part in [*self.themes, self.other] if self.remainder else self.themes:
            tweet = [part.tweet.text, part.tweet.url] if part.tweet else [None, None]
            counts = part.says if part is not self.other else None, part.texts, part.accounts
            notice = " ".join(notice.sentence for notice in part.notices)
            yield part.label, part.size, round(part.size / self.matches, 4), *tweet, *counts, notice


class ThemedPick(Pick):
    theme: str | None
    theme_size: int | None


class ThemedSummary(Summary, Report):
    title = "Summary of {}"

    results: list[ThemedPick]
    texts: int
    accounts: int | None
    notices: list[Notice]
    themes: list[Theme]
    in_no_theme: int
    other: Theme = Field(exclude=True)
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
        yield from (notice.sentence for notice in self.notices)
        parts = [*self.themes, self.other] if self.in_no_theme else self.themes
        header = ["Share", "Tweets", "Theme", "Texts", "Accounts", "A typical tweet"]
        yield Table(header, [[percent(part.size / self.matches), *part.shown()] for part in parts])
        for theme in self.themes:
            yield from (f"In “{theme.label}”, {notice.sentence}" for notice in theme.notices)
        covered = f"{self.matches - self.remainder:,} of {counted(self.matches, 'tweet')}"
        yield Heading(f"{counted(len(self.results), 'pick')}, for {covered}")
        for pick in self.results:
            label = f"theme: {pick.theme}" if pick.theme else ""
            yield pick.quoted(f"stands for {pick.stands_for:,}", label)


def themes(form: SearchForm) -> Themes:
    """What the matches are about, largest theme first."""
    overview = Overview(form.search())
    other = overview.remainder
    return Themes.of(overview, remainder=other.size, remainder_id=other.id, other=other)


def summary(form: SearchForm) -> ThemedSummary:
    search = form.search()
    found = summaries.summary(search)
    picks = listing.ordered_picks(found, form.cleaned_data["order"])
    return _themed(found, picks, Overview(search), list(kept_columns(search.collections).values()))


def unstored_summary(pile: UnstoredPile, found: summarizer.Summary[int]) -> ThemedSummary:
    return _themed(found, pile.picks(found), Overview(pile), [])


def _themed(
    found: summarizer.Summary[int],
    picks: list[summarizer.Pick[Record]],
    overview: Overview,
    kept: list[str],
) -> ThemedSummary:
    theme_of = overview.of_picks(found.picks)
    results = (
        ThemedPick.of_pick(pick, theme=theme and theme.label, theme_size=theme and theme.size)
        for pick in picks
        for theme in [theme_of.get(pick.index)]
    )
    themes = {name: getattr(overview, name) for name in ("themes", "texts", "accounts", "notices")}
    themes |= {"other": overview.remainder, "in_no_theme": overview.remainder.size}
    return ThemedSummary.of_picks(found.total, results, kept=kept, **themes)
