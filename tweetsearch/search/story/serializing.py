"""A story as the API, the exports and the commands give it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

from pydantic import Field

from summarizer.story import figures, finding
from summarizer.story.numbers import written
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.documents import Block, Heading, Link, Table
from tweetsearch.search.output.reports import Model, Report, Rows, Time, minute
from tweetsearch.search.output.tweets import Shown, Tweet
from tweetsearch.search.picks import summaries
from tweetsearch.search.story import stories
from tweetsearch.search.story.links import value_path
from tweetsearch.spreadsheets import whole_id
from tweetsearch.wording import counted

ValueUrl = Callable[[figures.Figure[int], figures.Value[int]], str | None]

NO_DATES = "No tweet here has a date, so they cannot be put in order. The summary needs none."
CAVEAT = "This is what was reported, by how many and when. It may not be what is true."
COLUMNS = (
    "kind label since until tweets value unit latest id created_at author text url all_tweets_url"
).split()


class Update(Model):
    label: str
    unit: str
    latest: int | float
    url: str | None

    def link(self) -> Link:
        return Link(f"{self.label}: later tweets say {written(self.latest, self.unit)}", self.url)


class PhasePick(Tweet):
    replaced: list[Update] = Field(description="Figures for which later tweets give another value.")


class Phase(Model):
    """`since:` and `until:` with these times find exactly its matches."""

    since: Time
    until: Time
    label: str
    matches: int
    results: list[PhasePick]

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.label)
        yield f"{minute(self.since)} to {minute(self.until)} · {counted(self.matches, 'tweet')}"
        yield from (pick.quoted(*map(Update.link, pick.replaced)) for pick in self.results)


class Value(Model):
    value: int | float
    tweets: int
    first_at: Time | None
    last_at: Time | None
    example: Shown
    url: str | None = Field(description="The page of its tweets.")

    def cells(self, unit: str) -> list[str | Link]:
        source = Link(self.example.author or "tweet", self.example.url) if self.example else ""
        seen = minute(self.first_at), minute(self.last_at)
        return [written(self.value, unit), Link(f"{self.tweets:,}", self.url), *seen, source]


class Figure(Model):
    label: str
    unit: str
    latest: int | float
    values: list[Value]

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.label, 3)
        yield f"The latest tweets say {written(self.latest, self.unit)}."
        header = "Value", "Tweets", "First seen", "Last seen", "A source"
        yield Table(header, [value.cells(self.unit) for value in self.values])


class Story(Report):
    """The phases' `matches` and `undated` add up to `matches`."""

    title = "The story of {}"

    matches: int
    phases: list[Phase]
    undated: int
    figures: list[Figure]

    @classmethod
    def of_story(
        cls, story: finding.Story[int], posts: Mapping[int, Record], url: ValueUrl
    ) -> Self:
        def pick(tweet: int) -> PhasePick:
            later = [Update.of(each, url=url(each, each.settled)) for each in story.updates(tweet)]
            return PhasePick.of(posts[tweet], replaced=later)

        def values(figure: figures.Figure[int]) -> Iterator[Value]:
            for value in figure.values:
                yield Value.of(value, example=posts.get(value.sources[0]), url=url(figure, value))

        return cls(
            matches=story.total,
            phases=[
                Phase.of(phase, results=[pick(tweet) for tweet in phase.tweets if tweet in posts])
                for phase in story.phases
            ],
            undated=story.undated,
            figures=[Figure.of(figure, values=values(figure)) for figure in story.figures],
        )

    def rows(self) -> Rows:
        """A row for each pick of each phase, and for each value of each figure."""
        yield COLUMNS
        for phase in (story := self.model_dump())["phases"]:
            for tweet in phase["results"] or [None]:
                yield _row("phase", phase, tweet, tweets=phase["matches"])
        if self.undated:
            yield _row("undated", {}, None, tweets=self.undated)
        for figure in story["figures"]:
            for value in figure["values"]:
                span = {"since": value["first_at"], "until": value["last_at"]}
                every = value.pop("url")
                yield _row("figure", figure | value | span, value["example"], all_tweets_url=every)

    def blocks(self) -> Iterator[Block]:
        if not self.phases:
            yield NO_DATES if self.matches else "No tweets match."
            return
        dated = counted(self.matches - self.undated, "tweet")
        undated = f", and {self.undated:,} with no date" if self.undated else ""
        yield f"{dated} in {counted(len(self.phases), 'phase')}{undated}."
        yield from (block for phase in self.phases for block in phase.blocks())
        if self.figures:
            yield from (Heading("Figures"), CAVEAT)
        yield from (block for figure in self.figures for block in figure.blocks())


def story(form: SearchForm, site: str = "") -> Story:
    """The matches' phases in order, and the figures that they report, most reported first."""
    found = stories.story_of(form.search()).story
    firsts = (value.sources[0] for figure in found.figures for value in figure.values)
    posts = summaries.posts([*(tweet for phase in found.phases for tweet in phase.tweets), *firsts])
    return Story.of_story(found, posts, lambda *chosen: site + value_path(form.data, *chosen))


def _row(kind: str, part: dict[str, Any], tweet: dict[str, Any] | None, **more: Any) -> list[Any]:
    cells = part | (tweet | {"id": whole_id(tweet["id"])} if tweet else {}) | more
    return [kind, *map(cells.get, COLUMNS[1:])]
