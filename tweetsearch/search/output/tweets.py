"""Tweets as JSON, as rows and as quotations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from django.core.paginator import Page
from pydantic import BeforeValidator, Field

from tweetsearch.corpus.records import Record, column_key, iso
from tweetsearch.search.output.documents import Link, Quote
from tweetsearch.search.output.reports import Model, Rows, Time, minute
from tweetsearch.spreadsheets import whole_id

COLUMNS = (
    "id created_at author author_name text followers retweets likes lang retweet_of reply_to url"
).split()


class Tweet(Model):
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
    extra: dict[str, str] = Field(description="The columns that were kept from its file.")
    url: str | None = None
    first_seen: bool = Field(False, description="If so, `id`, `created_at` and `url` are a copy's.")
    text_hash: str | None = Field(None, description="Send it with `id`, if collections share ids.")

    @classmethod
    def of(cls, source: Record, **given: Any) -> Self:
        derived = {name: getattr(source, name) for name in ("url", "text_hash", "first_seen")}
        return cls(**source.as_json() | derived | given)

    def quoted(self, *notes: str | Link) -> Quote:
        kept = (f"{name}: {value}" for name, value in self.extra.items())
        author, link = self.author and f"@{self.author}", self.url and Link(self.url, self.url)
        time = minute(self.created_at)
        time = f"first seen {time}, in a copy" if time and self.first_seen else time
        credit = author, time, *notes, *kept, link
        return Quote(self.text, [part for part in credit if part])


Shown = Annotated[Tweet | None, BeforeValidator(lambda record: record and Tweet.of(record))]
"""The type of a field whose source is a `Record`."""


class Matches(Model):
    matches: int
    page: int
    pages: int
    results: list[Tweet]

    @classmethod
    def of_page(cls, page: Page[int], tweets: list[Record]) -> Self:
        whole, results = page.paginator, list(map(Tweet.of, tweets))
        return cls(matches=whole.count, page=page.number, pages=whole.num_pages, results=results)


def tweet_rows(
    tweets: Iterable[tuple[Record | Tweet, Iterable[object]]], *more: str, kept: Sequence[str]
) -> Rows:
    """Each tweet comes with its cells for the columns `more`. `kept` are those of its file."""
    keys = list(map(column_key, kept))
    yield [*COLUMNS, *more, *(f"col.{name}" for name in kept)]
    for tweet, cells in tweets:
        row = [
            *(whole_id(tweet.id), iso(tweet.created_at), tweet.author, tweet.author_name),
            *(tweet.text, tweet.followers, tweet.retweets, tweet.likes, tweet.lang),
            whole_id(tweet.original.id if tweet.original else None),
            *(whole_id(tweet.reply_to), tweet.url, *cells),
        ]
        if kept:
            row += map({column_key(name): cell for name, cell in tweet.extra.items()}.get, keys)
        yield row
