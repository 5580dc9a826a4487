"""The routes for a search's story."""

from typing import Any

from pydantic import BaseModel, Field

from tweetsearch.search.api.base import search_route
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output import schemas
from tweetsearch.search.output.serializing import tweet_json
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.story import serializing, stories
from tweetsearch.search.story.forms import ValueForm
from tweetsearch.search.story.links import value_path


class Update(BaseModel):
    label: str
    unit: str
    latest: int | float
    url: str


class PhasePick(schemas.Tweet):
    replaced: list[Update] = Field(description="Figures for which later tweets give another value.")


class Phase(BaseModel):
    """`since:` and `until:` with these times find exactly its matches."""

    since: schemas.Time
    until: schemas.Time
    label: str
    matches: int
    results: list[PhasePick]


class Value(BaseModel):
    value: int | float
    tweets: int
    first_at: schemas.Time | None
    last_at: schemas.Time | None
    example: schemas.Tweet | None
    url: str = Field(description="The page of its tweets.")


class Figure(BaseModel):
    label: str
    unit: str
    latest: int | float
    values: list[Value]


class Story(BaseModel):
    """The phases' `matches` and `undated` add up to `matches`."""

    matches: int
    phases: list[Phase]
    undated: int
    figures: list[Figure]


@search_route("/story", SearchForm, Story)
def story(form: SearchForm) -> dict[str, Any]:
    """The matches' phases in order, and the figures that they report, most reported first."""
    told = stories.told(form.search()).story
    posts = summaries.posts(serializing.shown(told))
    return serializing.story_json(told, posts, lambda *chosen: value_path(form.data, *chosen))


@search_route("/reports", ValueForm, schemas.Matches)
def reports(form: ValueForm) -> dict[str, Any]:
    """A page of the matches that gave one value of a figure, oldest first."""
    data = form.cleaned_data
    *_, tweets = stories.reports(form.search(), data["figure"], data["value"])
    page, records = listing.page_of(listing.oldest_first(tweets), data["page"])
    return {
        "matches": page.paginator.count,
        "page": page.number,
        "pages": page.paginator.num_pages,
        "results": list(map(tweet_json, records)),
    }
