"""The shapes of the API's requests and responses, from which its OpenAPI description is made."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Annotated, Any

from django import forms
from pydantic import BaseModel, ConfigDict, Field

from tweetsearch.corpus.records import MAX_COUNT, MAX_ID_LENGTH, MAX_TEXT_LENGTH
from tweetsearch.search.searches import MAX_SIZE

MAX_POSTED_TWEETS = 20_000
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 3000))

Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]
Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]


class Tweet(BaseModel):
    id: str
    text: str
    author: str | None
    created_at: Time | None
    followers: int | None
    retweets: int | None
    lang: str | None
    retweet_of: str | None
    author_name: str | None
    likes: int | None
    reply_to: str | None
    reply_to_author: str | None
    quote_of: str | None
    links: list[str]
    original: Tweet | None
    extra: dict[str, str] = Field({}, description="The columns that were kept from its file.")
    url: str | None = None
    text_hash: str | None = Field(None, description="Send it with `id`, if collections share ids.")


class Reasons(BaseModel):
    """Why a tweet was picked. All but `retweet_count` run from 0 to 1."""

    centrality: float
    retweets: float
    followers: float
    readability: float
    novelty: float
    retweet_count: int
    news: float | None = Field(None, description="Above 0.5 for a report. Only `coverage` has it.")
    is_foreign: bool = Field(False, description="Whether its readability was left unjudged.")


class Pick(Tweet):
    score: float
    stands_for: int
    reasons: Reasons


class Summary(BaseModel):
    """The picks' `stands_for` and `remainder` add up to `matches`."""

    matches: int
    results: list[Pick]
    remainder: int


class Found(Summary):
    hints: list[str] = Field([], description="Only if the query seems to have a slip in it.")


class Theme(BaseModel):
    id: str = Field(description="Send it as `theme` to any route, for only this theme’s matches.")
    label: str
    size: int
    lang: str | None = Field(description="Its language, if that is not the matches’ main one.")
    tweet: Tweet | None = Field(description="A typical one, unless it was removed a moment ago.")


class Themes(BaseModel):
    """The themes' sizes and `remainder` add up to `matches`."""

    matches: int
    themes: list[Theme]
    remainder: int
    remainder_id: str = Field(description="As a theme’s id, for the matches that are in none.")


class Neighbour(Tweet):
    similarity: float
    differs: list[str] = Field(description="The runs of words that the tweet asked about lacks.")
    earliest: bool = Field(description="Whether it is the first of those that say this.")
    other_figure: str | None = Field(description="Its different value for one of the quantities.")
    denial: str | None = Field(description="Its words that seem to deny the tweet asked about.")


class Neighbours(BaseModel):
    results: list[Neighbour]


class Matches(BaseModel):
    matches: int
    page: int
    pages: int
    results: list[Tweet]


class Bar(BaseModel):
    since: Time
    until: Time
    count: int
    themes: list[int] = Field(description="How many of them each theme has, largest theme first.")


class Facet(BaseModel):
    label: str
    term: str = Field(description="Add it to the query to narrow it.")
    count: int


class Facets(BaseModel):
    timeline: list[Bar]
    stray: int = Field(description="Matches dated far from the rest, and left off the timeline.")
    undated: int
    hashtags: list[Facet]
    accounts: list[Facet]
    domains: list[Facet]
    languages: list[Facet]
    mentions: list[Facet]
    columns: dict[str, list[Facet]] = Field(description="The kept columns that have few values.")


class Collection(BaseModel):
    name: str
    tweets: int
    fictional: bool
    topics: list[str]


class Progress(BaseModel):
    """A worker is computing the answer. Repeat the request."""

    done: int
    total: int
    note: str


class Error(BaseModel):
    error: str


class PostedTweet(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Name | None = Field(None, description="By default, its position.")
    text: Text
    author: Name | None = None
    created_at: Annotated[datetime, Field(ge=EARLIEST, lt=LATEST)] | None = None
    followers: Count | None = None
    retweets: Count | None = None
    lang: Name | None = None
    retweet_of: Name | None = None


class PostedTweets(BaseModel):
    model_config = ConfigDict(extra="forbid")

    tweets: list[PostedTweet | Text] = Field(max_length=MAX_POSTED_TWEETS)
    method: str | None = None
    size: int | None = Field(None, ge=1, le=MAX_SIZE, description="By default, 5% of the tweets.")
    signals: str | None = None
    alpha: float | None = None
    damping: float | None = None
    tolerance: float | None = None
    epsilon: float | None = None
    beta: float | None = None


def query_parameters(form: type[forms.Form]) -> dict[str, Any]:
    """Describe a form's fields in OpenAPI, so that the form stays their only definition."""
    return {
        "parameters": [
            {
                "in": "query",
                "name": name,
                "required": field.required,
                "description": field.help_text,
                "schema": _schema(field),
            }
            for name, field in form.base_fields.items()
        ]
    }


def _schema(field: Any) -> dict[str, Any]:
    if isinstance(field, forms.ChoiceField):
        return {"type": "string", "enum": [value for value, _ in field.widget.choices]}
    if isinstance(field, forms.IntegerField):
        kind = "number" if isinstance(field, forms.FloatField) else "integer"
        bounds = {"minimum": field.min_value, "maximum": field.max_value}
        return {"type": kind} | {name: value for name, value in bounds.items() if value is not None}
    return {"type": "string"}
