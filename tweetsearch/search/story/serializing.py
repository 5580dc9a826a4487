"""A story as the API, the exports and the commands give it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from pydantic import Field

import summarizer
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Link, Table
from tweetsearch.search.output.reports import Model, Report, Rows, Time, minute
from tweetsearch.search.output.tweets import Shown, Tweet
from tweetsearch.search.picks import summaries
from tweetsearch.search.story import phrasing, stories
from tweetsearch.search.story.forms import FigureForm
from tweetsearch.search.story.links import Links
from tweetsearch.spreadsheets import whole_id
from tweetsearch.wording import counted

Posts = Mapping[int, Record]

NO_DATES = "No tweet here has a date, so they cannot be put in order. The summary needs none."
CAVEAT = "This is what was reported, by how many and when. It may not be what is true."
COLUMNS = """kind label since until tweets value unit latest id created_at author text url
    all_tweets_url bound usual made_of first_seen""".split()


class Update(Model):
    label: str
    unit: str
    latest: int | float
    written: str = Field(description="`latest`, with its bound and its unit.")
    url: str | None

    def link(self) -> Link:
        return Link(f"{self.label}: later tweets say {self.written}", self.url)


class PhasePick(Tweet):
    replaced: list[Update] = Field(description="Figures for which later tweets give another value.")


class Span(Model):
    """`since:` and `until:` with these times find exactly its matches."""

    since: Time
    until: Time
    label: str
    matches: int

    @property
    def summed_up(self) -> str:
        return f"{minute(self.since)} to {minute(self.until)} · {counted(self.matches, 'tweet')}"


class Phase(Span):
    results: list[PhasePick]

    def blocks(self) -> Iterator[Block]:
        yield from (Heading(self.label), self.summed_up)
        yield from (pick.quoted(*map(Update.link, pick.replaced)) for pick in self.results)


class Spike(Span):
    usual: float = Field(description="How many tweets such a span usually has.")
    tweet: Shown = Field(description="The earliest that says what it was about.")
    kind: str = Field(description="“one tweet”, “one account” or “many voices”.")
    made_of: str = Field(description="The same as a sentence, with its counts.")

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.label, 3)
        yield f"{self.summed_up}; {phrasing.against_usual(self.usual)}. {self.made_of}."
        if self.tweet:
            yield self.tweet.quoted()


class Value(Model):
    value: int | float
    bound: str | None = Field(description="“at least”, “more than”, “up to” or “about”.")
    written: str
    tweets: int
    first_at: Time | None
    last_at: Time | None
    example: Shown = Field(description="Its first source.")
    url: str | None = Field(description="The page of its tweets.")

    @classmethod
    def of_figure(
        cls,
        figure: summarizer.Figure[int],
        values: Iterable[summarizer.Value[int]],
        posts: Posts,
        links: Links | None,
    ) -> list[Self]:
        return [
            cls.of(
                value,
                bound=value.bound or None,
                written=figure.written(value),
                example=posts.get(value.first),
                url=links and links.value(figure, value),
            )
            for value in values
        ]

    def cells(self) -> list[str | Link]:
        source = Link(self.example.author or "tweet", self.example.url) if self.example else ""
        seen = minute(self.first_at), minute(self.last_at)
        return [self.written, Link(f"{self.tweets:,}", self.url), *seen, source]


class Figure(Model):
    label: str
    unit: str
    latest: int | float = Field(description="The newest value that several tweets gave.")
    rivals: list[int | float] = Field(description="The values that late tweets give instead.")
    spread: list[int | float] = Field(description="The lowest and highest that several gave.")
    sentence: str = Field(description="All that, in words.")
    values: list[Value] = Field(description="The main ones. `/api/values` has them all.")
    value_count: int
    url: str | None = Field(description="The page of all its values.")

    @classmethod
    def of_figure(cls, figure: summarizer.Figure[int], posts: Posts, links: Links | None) -> Self:
        return cls.of(
            figure,
            rivals=figure.rival_values,
            sentence=phrasing.in_words(figure),
            values=Value.of_figure(figure, figure.main_values, posts, links),
            value_count=len(figure.values),
            url=links and links.figure(figure),
        )

    def blocks(self) -> Iterator[Block]:
        yield from (Heading(self.label, 3), self.sentence)
        yield from (v.example.quoted() for v in self.values if v.example and v.value == self.latest)
        header = "Value", "Tweets", "First seen", "Last seen", "First source"
        yield Table(header, [value.cells() for value in self.values])
        if self.value_count > len(self.values):
            yield Link(f"These are the main ones of {self.value_count:,} values.", self.url)


class Story(Report):
    """The phases' `matches` and `undated` add up to `matches`."""

    title = "The story of {}"

    matches: int
    phases: list[Phase]
    undated: int
    spikes: list[Spike]
    figures: list[Figure]

    @classmethod
    def of_story(cls, story: summarizer.Story[int], posts: Posts, links: Links | None) -> Self:
        def update(figure: summarizer.Figure[int]) -> Update:
            url = links and links.value(figure, figure.newest)
            return Update.of(figure, written=figure.written(figure.newest), url=url)

        def pick(tweet: int) -> PhasePick:
            return PhasePick.of(posts[tweet], replaced=list(map(update, story.updates(tweet))))

        return cls(
            matches=story.total,
            phases=[
                Phase.of(phase, results=[pick(tweet) for tweet in phase.tweets if tweet in posts])
                for phase in story.phases
            ],
            undated=story.undated,
            spikes=[
                Spike.of(spike, tweet=posts.get(spike.tweet), made_of=phrasing.made_of(spike))
                for spike in story.spikes
            ],
            figures=[Figure.of_figure(figure, posts, links) for figure in story.figures],
        )

    def rows(self) -> Rows:
        """A row for each pick of each phase, each spike, and each main value of each figure."""
        yield COLUMNS
        for phase in (story := self.model_dump())["phases"]:
            for tweet in phase["results"] or [None]:
                yield _row("phase", phase, tweet, tweets=phase["matches"])
        if self.undated:
            yield _row("undated", {}, None, tweets=self.undated)
        for spike in story["spikes"]:
            yield _row("spike", spike, spike["tweet"], tweets=spike["matches"])
        for figure in story["figures"]:
            for value in figure["values"]:
                span = {"since": value["first_at"], "until": value["last_at"], "url": None}
                cells = figure | value | span
                yield _row("figure", cells, value["example"], all_tweets_url=value["url"])

    def blocks(self) -> Iterator[Block]:
        if not self.phases:
            yield NO_DATES if self.matches else "No tweets match."
            return
        dated = counted(self.matches - self.undated, "tweet")
        undated = f", and {self.undated:,} with no date" if self.undated else ""
        yield f"{dated} in {counted(len(self.phases), 'phase')}{undated}."
        yield from (block for phase in self.phases for block in phase.blocks())
        if self.spikes:
            yield Heading("Spikes")
        yield from (block for spike in self.spikes for block in spike.blocks())
        if self.figures:
            yield from (Heading("Figures"), CAVEAT)
        yield from (block for figure in self.figures for block in figure.blocks())


class Values(Model):
    value_count: int
    page: int
    pages: int
    values: list[Value]


def story(form: SearchForm, site: str = "") -> Story:
    """The matches' phases and spikes in order, and their figures, most reported first."""
    found = stories.story_of(form.search()).story
    posts = summaries.posts(found.shown, found.named_in)
    return Story.of_story(found, posts, Links(form.data, site))


def values(form: FigureForm) -> Values:
    """A page of all the values of one figure, in the order in which they were first seen."""
    figure = stories.figure(form.search(), form.cleaned_data["figure"])
    page = stories.value_page(figure, form.cleaned_data["page"])
    posts = summaries.posts(value.first for value in page)
    return Values(
        value_count=len(figure.values),
        page=page.number,
        pages=page.paginator.num_pages,
        values=Value.of_figure(figure, page, posts, Links(form.data)),
    )


def _row(kind: str, part: dict[str, Any], tweet: dict[str, Any] | None, **more: Any) -> list[Any]:
    cells = part | (tweet | {"id": whole_id(tweet["id"])} if tweet else {}) | more
    return [kind, *map(cells.get, COLUMNS[1:])]
