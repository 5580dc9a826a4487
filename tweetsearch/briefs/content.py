"""What a brief says. Saved briefs store this as JSON, so a new field needs a default."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field, SkipValidation

from tweetsearch.briefs.phrasing import moment, shortened
from tweetsearch.corpus.records import Record
from tweetsearch.search.output.documents import Block, Heading, Link, Quote, Table
from tweetsearch.search.output.reports import Model, Time
from tweetsearch.wording import percent

MOST_QUOTATIONS = 5
LONGEST_QUOTATION = 280
LONGEST_TITLE = 80
LONGEST_PARAGRAPH = 500
ACCOUNT = "{account}"


class Count(Model):
    number: int
    noun: str


class Share(Model):
    size: int
    share: float
    low: float | None = None
    high: float | None = None
    url: str = ""

    @property
    def detail(self) -> str:
        """A share with an interval is an estimate, and no count gives it."""
        if self.low is None or self.high is None:
            return f"{self.size:,}"
        return f"{self.low * 100:.0f}–{self.high:.0%}"


class Row(Model):
    label: str
    shares: list[Share]
    """One for each side."""
    note: str = ""


class Shares(Model):
    heading: str
    caption: str
    rows: list[Row]
    rest: str = ""
    """A sentence on what the rows leave out."""

    def blocks(self, sides: list[str]) -> Iterator[Block]:
        yield from (Heading(self.heading), self.caption)
        rows = [
            [
                f"{row.label} ({row.note})" if row.note else row.label,
                *(f"{percent(each.share)} ({each.detail})" for each in row.shares),
            ]
            for row in self.rows
        ]
        yield Table(["", *(sides or ["Share"])], rows)
        yield from filter(None, [self.rest])


class Spike(Model):
    since: Time
    until: Time
    label: str
    text: str
    url: str = ""


class Timeline(Model):
    start: int
    """Unix time."""
    step: int
    """Seconds per bar."""
    counts: list[tuple[int, int]]
    """For each bar, the tweets of each side; or else those in a spike, and the others."""
    caption: str
    spikes: list[Spike] = []

    def blocks(self) -> Iterator[Block]:
        if self.spikes:
            yield Heading("Spikes")
            yield from (f"{each.label and f'“{each.label}”, '}{each.text}" for each in self.spikes)


class Item(Model):
    label: str
    before: str = ""
    after: str = ""
    shares: tuple[float, float] | None = None
    """Before and after, if they are shares."""
    text: str = ""
    url: str = ""

    @property
    def gain(self) -> float:
        return self.shares[1] - self.shares[0] if self.shares else 0


class Section(Model):
    heading: str
    caption: str
    items: list[Item]

    def blocks(self) -> Iterator[Block]:
        yield from (Heading(self.heading), self.caption)
        rows = ((item.label, item.before, item.after, item.text) for item in self.items)
        columns = [
            each for each in zip(("", "From", "To", ""), *rows, strict=True) if any(each[1:])
        ]
        header, *body = zip(*columns, strict=True)
        yield Table(header, body)


class Quotation(Model):
    tweet: int
    about: str = ""
    shown: bool = True
    """The others are there to be swapped in."""
    named_in: int | None = None
    """A copy that names its author, if it has none."""
    first_seen: bool = False
    """Whether its time and link are a copy's."""


class Note(Model):
    text: str
    tweet: int | None = None
    """`ACCOUNT` in the text stands for its author's handle."""

    def written(self, posts: dict[int, Record]) -> str:
        post = None if self.tweet is None else posts.get(self.tweet)
        handle = f", @{shortened(post.author)}," if post and post.author else ""
        return self.text.replace(ACCOUNT, handle)


class Quoted(NamedTuple):
    key: int
    about: str
    tweet: Record
    first_seen: bool

    @property
    def text(self) -> str:
        return shortened(self.tweet.text, LONGEST_QUOTATION)

    @property
    def credit(self) -> list[str]:
        author, at = self.tweet.author, self.tweet.created_at
        time = at and f"{'first seen ' * self.first_seen}{moment(at)}"
        return [part for part in (author and f"@{shortened(author)}", time) if part]


class Brief(Model, arbitrary_types_allowed=True):
    """It refers to tweets by their keys in `posts`, and holds no text or handle of its own."""

    title: str
    period: str
    scope: str
    sides: list[str] = []
    """Their names, if it compares two searches."""
    counts: list[Count]
    findings: list[str]
    paragraph: str = ""
    timeline: Timeline | None
    shares: Shares | None
    sections: list[Section]
    quotations: list[Quotation]
    notes: list[Note]
    label_sources: dict[str, int] = {}
    """The labels that owe much to one text or one account, each with such a tweet."""
    made_at: Time
    posts: SkipValidation[dict[int, Record]] = Field(default={}, exclude=True)
    """A tweet that was removed is missing."""

    @property
    def keys(self) -> set[int]:
        """The tweets that it refers to."""
        sources = [*(note.tweet for note in self.notes), *self.label_sources.values()]
        return {each.tweet for each in self.quotations} | {k for k in sources if k is not None}

    @property
    def named_in(self) -> list[tuple[int, int]]:
        return [(q.tweet, q.named_in) for q in self.quotations if q.named_in is not None]

    @property
    def candidates(self) -> list[Quoted]:
        present = (each for each in self.quotations if each.tweet in self.posts)
        return [
            Quoted(each.tweet, each.about, self.posts[each.tweet], each.first_seen)
            for each in present
        ]

    @property
    def quoted(self) -> list[Quoted]:
        shown = {each.tweet for each in self.quotations if each.shown}
        return [each for each in self.candidates if each.key in shown]

    @property
    def method(self) -> str:
        return " ".join(note.written(self.posts) for note in self.notes)

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.title, 1)
        yield " ".join([self.period and f"{self.period}.", self.scope])
        yield " · ".join(f"{count.number:,} {count.noun}" for count in self.counts)
        yield from filter(None, [" ".join(self.findings), self.paragraph])
        yield from self.shares.blocks(self.sides) if self.shares else ()
        yield from self.timeline.blocks() if self.timeline else ()
        yield from (block for section in self.sections for block in section.blocks())
        if self.quoted:
            yield Heading("In their words")
        for each in self.quoted:
            source = [Link(url, url)] if (url := each.tweet.url) else []
            yield Quote(each.text, [*each.credit, *filter(None, [each.about]), *source])
        yield from (Heading("How this was made"), self.method)
