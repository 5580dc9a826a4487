"""Summarize the tweets that a request holds."""

from datetime import UTC, datetime
from typing import Annotated

from django.http import HttpRequest
from pydantic import BaseModel, Field

from tweetsearch.corpus.records import MAX_COUNT, MAX_ID_LENGTH, MAX_TEXT_LENGTH, Record
from tweetsearch.jobs.limits import cpu_slot
from tweetsearch.search.api.base import Error, api, valid
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.summaries import Pick, Summary
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.searches import MAX_SIZE

MAX_POSTED_TWEETS = 20_000
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 3000))

Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]
Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]


class PostedTweet(BaseModel, coerce_numbers_to_str=True):
    id: Name | None = Field(None, description="By default, its position.")
    text: Text
    author: Name | None = None
    created_at: Annotated[datetime, Field(ge=EARLIEST, lt=LATEST)] | None = None
    followers: Count | None = None
    retweets: Count | None = None
    lang: Name | None = None
    retweet_of: Name | None = None


class PostedTweets(BaseModel, extra="forbid"):
    tweets: list[PostedTweet | Text] = Field(max_length=MAX_POSTED_TWEETS)
    method: str | None = None
    size: int | None = Field(None, ge=1, le=MAX_SIZE, description="By default, 5% of the tweets.")
    signals: str | None = None
    alpha: float | None = None
    damping: float | None = None
    tolerance: float | None = None
    epsilon: float | None = None
    beta: float | None = None


@api.post(
    "/summarize",
    response={200: Summary, **dict.fromkeys([400, 413, 429, 503], Error)},
    operation_id="tweetsearch_search_api_summaries_summarize",
)
def summarize(request: HttpRequest, body: PostedTweets) -> Summary:
    """Summarize tweets, given as objects or plain strings. Nothing is stored."""
    chosen = body.model_dump(exclude={"tweets"}, exclude_none=True)
    options = valid(SearchForm, request, chosen).search().options
    records = [_record(position, tweet) for position, tweet in enumerate(body.tweets)]
    with cpu_slot():
        pile = UnstoredPile.of(records)
        summary = pile.summary(options, body.size)
    return Summary.of_picks(summary.total, map(Pick.of_pick, pile.picks(summary)))


def _record(position: int, tweet: PostedTweet | str) -> Record:
    if isinstance(tweet, str):
        return Record(str(position), tweet)
    record = Record(tweet.id or str(position), **tweet.model_dump(exclude={"id", "retweet_of"}))
    if record.created_at and not record.created_at.tzinfo:
        record.created_at = record.created_at.replace(tzinfo=UTC)
    if tweet.retweet_of:
        shown = record.unwrapped()
        author = None if shown is record else shown.author
        record.original = Record(tweet.retweet_of, shown.text, author, retweets=tweet.retweets)
    return record
