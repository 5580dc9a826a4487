"""The answers that only the API gives."""

from django.http import HttpRequest
from pydantic import Field

from summarizer.story.disputes import other_figure
from tweetsearch.corpus import models
from tweetsearch.search.api import base
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import ListForm, SearchForm, TweetForm
from tweetsearch.search.matching import themed
from tweetsearch.search.output.reports import Model, Time
from tweetsearch.search.output.summaries import Pick, Summary
from tweetsearch.search.output.tweets import Matches, Tweet
from tweetsearch.search.panel.facets import Facet, facets
from tweetsearch.search.picks import listing, markup, summaries
from tweetsearch.search.queries.suggestions import hints
from tweetsearch.search.story import stories
from tweetsearch.search.story.forms import ValueForm
from tweetsearch.search.themes.topics import topics


class Found(Summary):
    hints: list[str] = Field(
        [],
        exclude_if=lambda slips: not slips,
        description="Only if the query seems to have a slip.",
    )


def search(form: SearchForm) -> Found:
    """Summarize the tweets that match a query."""
    summary = summaries.summary(form.search())
    picks = map(Pick.of_pick, listing.ordered_picks(summary, form.cleaned_data["order"]))
    slips = hints(form.cleaned_data["q"])
    return Found.of_picks(summary.total, picks, **({"hints": slips} if slips else {}))


class Neighbour(Tweet):
    similarity: float
    differs: list[str] = Field(description="The runs of words that the tweet asked about lacks.")
    earliest: bool = Field(description="Whether it is the first of those that say this.")
    other_figure: str | None = Field(description="Its different value for one of the quantities.")
    denial: str | None = Field(description="Always null. Denials are not looked for.")


class Neighbours(Model):
    results: list[Neighbour]


def similar(form: TweetForm) -> Neighbours:
    """At most 10 of a query's matches that are like one of them, nearest first."""
    tweet, neighbours = summaries.similar(form.search(), *form.tweet())
    earliest = listing.earliest(tweet, neighbours)
    results = [
        Neighbour.of(
            other,
            similarity=neighbour.similarity,
            differs=[other.text[a:b] for a, b in markup.differing(other.text, tweet.text)],
            earliest=other is earliest,
            other_figure=other_figure(tweet.text, rival) or None,
            denial=None,
        )
        for neighbour in neighbours
        for other in [neighbour.tweet]
        for rival in [other.text if listing.is_close(neighbour) else ""]
    ]
    return Neighbours(results=results)


def matches(form: ListForm) -> Matches:
    """A page of the matches, newest first; or of those that a pick stands for, oldest first."""
    page = form.cleaned_data["page"]
    return Matches.of_page(*listing.match_page(form.search(), page, form.pick()))


def reports(form: ValueForm) -> Matches:
    """A page of the matches that gave one value of a figure, oldest first."""
    data = form.cleaned_data
    *_, tweets = stories.value_tweets(form.search(), data["figure"], data["value"])
    return Matches.of_page(*listing.page_of(listing.oldest_first(tweets), data["page"]))


class Bar(Model):
    since: Time
    until: Time
    count: int
    themes: list[int]


class Facets(Model):
    timeline: list[Bar] = Field(description="Each has its `themes`’ counts, largest theme first.")
    stray: int = Field(description="Matches dated far from the rest, and left off the timeline.")
    undated: int
    hashtags: list[Facet] = Field(description="Add a facet’s `term` to the query to narrow it.")
    accounts: list[Facet]
    domains: list[Facet]
    languages: list[Facet]
    mentions: list[Facet]
    columns: dict[str, list[Facet]] = Field(description="The kept columns that have few values.")
    no_value: dict[str, Facet] = Field(description="For those columns, the matches with no value.")


def when_and_who(form: SearchForm) -> Facets:
    """The matches' timeline, their top tags, accounts, links and languages, and kept columns."""
    when = themed(form.search()).timeline
    bars = [Bar.of(bar, themes=bar.groups) for bar in when.bars]
    return Facets.of(facets(form.search()), timeline=bars, stray=when.stray, undated=when.undated)


class Collection(Model):
    name: str
    tweets: int
    fictional: bool
    topics: list[str]


@base.api.get("/collections", response={200: list[Collection], 202: base.Progress})
def collections(request: HttpRequest) -> list[Collection]:
    """The collections that the caller may search, each with topics to try."""

    def described(each: models.Collection) -> Collection:
        return Collection.of(each, tweets=each.size, topics=topics(each, patient=False))

    visible = models.Collection.objects.visible_to(request.user)
    return waiting_for_workers(lambda: list(map(described, visible)), base.PATIENCE)
