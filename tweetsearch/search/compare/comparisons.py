"""A comparison as pages, the API and exports show it."""

import math
from dataclasses import dataclass
from typing import Self

from summarizer import Pick, Summary
from tweetsearch.corpus.records import Record
from tweetsearch.search.compare.counting import Counts, Tally, counts
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.compare.words import SURE
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.panel.timeline import Bar
from tweetsearch.search.picks import summaries
from tweetsearch.search.queries.query import narrowed
from tweetsearch.search.themes.overview import Overview, Part

FEW_VOICES = 30
FEWEST_EXPECTED = 5
SHOWN_PICKS = 5


@dataclass(frozen=True)
class Side:
    name: str
    form: SearchForm
    query: str
    tally: Tally
    summary: Summary[int]
    picks: list[Pick[Record]]
    bars: list[tuple[Bar, int]]

    @classmethod
    def of(cls, index: int, form: SearchForm, found: Counts) -> Self:
        search = form.search()
        summary = summaries.summary(search)
        picks = summaries.with_records(summary.picks[: search.size or SHOWN_PICKS])
        bars = [(bar, bar.groups[index]) for bar in found.timeline.bars]
        return cls("AB"[index], form, search.query, found.tallies[index], summary, picks, bars)

    @property
    def is_small(self) -> bool:
        return self.tally.voices < FEW_VOICES


@dataclass(frozen=True)
class Cell:
    """One side's part in one theme."""

    side: Side
    count: int

    @property
    def share(self) -> float:
        return self.count / max(1, self.side.tally.matches)


@dataclass(frozen=True)
class Row:
    theme: Part
    a: Cell
    b: Cell

    @property
    def cells(self) -> tuple[Cell, Cell]:
        return self.a, self.b

    @property
    def difference(self) -> float:
        """A's share less B's."""
        return self.a.share - self.b.share

    @property
    def is_clear(self) -> bool:
        """Whether a two-proportion z-test, with enough tweets for one, tells the shares apart."""
        one, other = (cell.side.tally.voices for cell in self.cells)
        pooled = (self.a.share * one + self.b.share * other) / max(1, one + other)
        if min(pooled, 1 - pooled) * min(one, other) < FEWEST_EXPECTED:
            return False
        return abs(self.difference) >= SURE * math.sqrt(
            pooled * (1 - pooled) * (1 / one + 1 / other)
        )


class Comparison:
    def __init__(self, form: CompareForm) -> None:
        forms = form.sides.values()
        found = counts(*(each.search().without_method() for each in (form, *forms)))
        self.sides = [Side.of(index, each, found) for index, each in enumerate(forms)]
        self.overlap, self.timeline = found.overlap, found.timeline

        def row(theme: Part) -> Row:
            return Row(theme, *(Cell(s, s.tally.by_theme[theme.index]) for s in self.sides))

        overview = Overview(form.search())
        self.themes = sorted(map(row, overview.themes), key=lambda row: -abs(row.difference))
        """The largest difference first."""
        self.remainder = row(overview.remainder)

    @property
    def rows(self) -> list[Row]:
        """Each side's counts in them add up to its matches."""
        return [*self.themes, self.remainder] if self.remainder.theme.size else self.themes

    @property
    def b_as_term(self) -> str:
        """What narrows side A to the overlap."""
        return narrowed(self.sides[1].query, "")

    @property
    def largest_share(self) -> float:
        return max((cell.share for row in self.rows for cell in row.cells), default=1)
