"""A comparison as the API and the exports give it."""

from collections.abc import Iterator

from pydantic import Field

from tweetsearch.search.compare.comparisons import Comparison
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.compare.words import Word
from tweetsearch.search.output.documents import Block, Heading, Table
from tweetsearch.search.output.reports import Model, Report, Rows, Time
from tweetsearch.search.output.summaries import Pick, Theme
from tweetsearch.wording import counted, percent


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
    clear: bool = Field(description="Whether the shares differ by more than chance.")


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

    def shares(self) -> Iterator[tuple[SharedTheme, float, float]]:
        """Each side's shares add up to 1."""
        for part in [*self.themes, self.remainder] if self.remainder.size else self.themes:
            yield part, part.a / max(1, self.a.matches), part.b / max(1, self.b.matches)

    def rows(self) -> Rows:
        yield "theme", "a", "b", "a_share", "b_share", "clear", "a_query", "b_query"
        queries = self.a.query, self.b.query
        for part, a, b in self.shares():
            yield part.label, part.a, part.b, round(a, 4), round(b, 4), part.clear, *queries

    def blocks(self) -> Iterator[Block]:
        rows = [
            (part.label, f"{percent(a)} ({part.a:,})", f"{percent(b)} ({part.b:,})", verdict)
            for part, a, b in self.shares()
            for verdict in ["clear" if part.clear else "unclear"]
        ]
        yield Table(["Theme", "A", "B", "Difference"], rows)
        if self.overlap:
            yield f"On both sides: {counted(self.overlap, 'tweet')}."
        yield from (*self.a.blocks("A"), *self.b.blocks("B"))


def compare(form: CompareForm) -> Compared:
    """Each side's count in the themes of both together, the largest difference in shares first."""
    found = Comparison(form)
    a, b = (
        Side.of(
            side.tally,
            query=side.query,
            in_no_theme=side.tally.by_theme[-1],
            too_few=side.is_small,
            results=map(Pick.of_pick, side.picks),
        )
        for side in found.sides
    )
    *themes, remainder = (
        SharedTheme.of(row.theme, a=row.a.count, b=row.b.count, clear=row.is_clear)
        for row in [*found.themes, found.remainder]
    )
    bars = [SharedBar.of(bar, a=bar.groups[0], b=bar.groups[1]) for bar in found.timeline.bars]
    return Compared.of(found, a=a, b=b, themes=themes, remainder=remainder, timeline=bars)
