"""A comparison as its page, the API and the exports give it."""

from collections.abc import Iterator

from pydantic import Field

import summarizer
from tweetsearch.corpus.records import Record
from tweetsearch.search.compare.counting import Tally, counts
from tweetsearch.search.compare.differences import GroupCounts, clear_differences
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.compare.words import Word
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.output.reports import Model, Report, Rows, Time
from tweetsearch.search.output.summaries import Pick, Theme
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search
from tweetsearch.search.themes.overview import Overview, Part
from tweetsearch.wording import counted, percent

FEW_VOICES = 30
SHOWN_PICKS = 5


class Side(Model):
    """Its counts in the themes and `in_no_theme` add up to `matches`."""

    query: str
    matches: int
    in_no_theme: int
    too_few: bool = Field(description="Whether its shares mean little.")
    words: list[Word]
    results: list[Pick] = Field(description="The start of its summary.")

    def blocks(self, name: str) -> Iterator[Block]:
        yield Heading(f"{name}: “{self.query}”" if self.query else f"{name}: everything")
        yield f"{counted(self.matches, 'tweet')}{', too few to mean much' * self.too_few}."
        if self.words:
            yield f"Words that set it apart: {', '.join(word.written for word in self.words)}."
        yield from (pick.quoted() for pick in self.results)


class SharedTheme(Theme):
    """`theme=` with its id, and a side's query, finds that side's tweets in it."""

    a: int
    b: int
    a_share: float
    b_share: float
    clear: bool = Field(description="Whether the shares differ by more than chance.")

    def cells(self) -> list[str]:
        a, b = f"{percent(self.a_share)} ({self.a:,})", f"{percent(self.b_share)} ({self.b:,})"
        return [self.label, a, b, "clear" if self.clear else "unclear"]


class SharedBar(Model):
    since: Time
    until: Time
    a: int
    b: int


class Compared(Report):
    title = "Two searches compared"

    a: Side
    b: Side
    overlap: int = Field(description="How many tweets are on both sides.")
    themes: list[SharedTheme]
    timeline: list[SharedBar]
    remainder: SharedTheme = Field(description="The tweets that are in no theme.")

    @property
    def parts(self) -> list[SharedTheme]:
        """Each side's counts in them add up to its matches."""
        return [*self.themes, self.remainder] if self.remainder.size else self.themes

    def rows(self) -> Rows:
        yield "theme", "a", "b", "a_share", "b_share", "clear", "a_query", "b_query"
        for row in self.parts:
            shares = round(row.a_share, 4), round(row.b_share, 4)
            yield row.label, row.a, row.b, *shares, row.clear, self.a.query, self.b.query

    def blocks(self) -> Iterator[Block]:
        yield Table(["Theme", "A", "B", "Difference"], [part.cells() for part in self.parts])
        if self.overlap:
            yield f"On both sides: {counted(self.overlap, 'tweet')}."
        yield from (*self.a.blocks("A"), *self.b.blocks("B"))


def compare(form: CompareForm) -> Compared:
    """Each side's count in the themes of both together, the largest difference in shares first."""
    found, overview = counts(*form.searches()), Overview(form.search())
    a, b = map(_side, form.sides.values(), found.tallies)
    parts = [*overview.themes, overview.remainder]
    *themes, remainder = _shared(parts, *(tally.by_theme for tally in found.tallies))
    themes.sort(key=lambda theme: -abs(theme.a_share - theme.b_share))
    bars = [SharedBar.of(bar, a=bar.groups[0], b=bar.groups[1]) for bar in found.timeline.bars]
    return Compared.of(found, a=a, b=b, themes=themes, remainder=remainder, timeline=bars)


def first_picks(search: Search) -> list[summarizer.Pick[Record]]:
    return summaries.with_records(summaries.summary(search).picks[: search.size or SHOWN_PICKS])


def _side(form: SearchForm, tally: Tally) -> Side:
    search = form.search()
    results = map(Pick.of_pick, first_picks(search))
    sizes = {"matches": tally.by_theme.total, "in_no_theme": tally.by_theme.tweets[-1]}
    too_few = tally.voices < FEW_VOICES
    return Side.of(tally, query=search.query, **sizes, too_few=too_few, results=results)


def _shared(parts: list[Part], a: GroupCounts, b: GroupCounts) -> Iterator[SharedTheme]:
    for part, is_clear in zip(parts, clear_differences(a, b), strict=True):
        sizes = {"a": a.tweets[part.index], "b": b.tweets[part.index]}
        shares = {"a_share": a.share(part.index), "b_share": b.share(part.index)}
        yield SharedTheme.of(part, **sizes, **shares, clear=is_clear)
