"""The JSON API. It shares the pages' forms, visibility and cache."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import asdict
from datetime import UTC
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record, iso
from tweetsearch.jobs.queue import Busy, wait
from tweetsearch.search import listing, markup, schemas, summaries, unstored
from tweetsearch.search.computing import Failed, Pending, taking_turns
from tweetsearch.search.facets import facets
from tweetsearch.search.forms import ListForm, SearchForm, TweetForm
from tweetsearch.search.serializing import summary_json, tweet_json
from tweetsearch.search.summaries import NotAMatch
from tweetsearch.search.trending import trending

F = TypeVar("F", bound=SearchForm)

# The library's documentation page needs inline scripts, which the site's policy forbids.
api = NinjaAPI(title="TweetSearch", version="1", docs_url=None, urls_namespace="api")

PATIENCE = 60
"""Seconds for which a request waits for a worker, before it answers 202."""
_waiting_room = threading.BoundedSemaphore(4)  # Pages need the other threads.


def _waiting_for_workers(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Most programs want the answer, not a progress bar."""

    @wraps(operation)
    def patient(*args: Any, **kwargs: Any) -> Any:
        try:
            return operation(*args, **kwargs)
        except Pending as pending:
            if not _waiting_room.acquire(blocking=False):
                raise
            try:
                wait(pending.job, PATIENCE)
            finally:
                _waiting_room.release()
        return operation(*args, **kwargs)

    return patient


api.add_decorator(_waiting_for_workers)


def _described(form: type[SearchForm], answer: type) -> dict[str, Any]:
    errors = dict.fromkeys([400, 404, 503], schemas.Error)
    return {
        "response": {200: answer, 202: schemas.Progress, **errors},
        "openapi_extra": schemas.query_parameters(form),
    }


@api.get("/search", **_described(SearchForm, schemas.Summary))
def search(request: HttpRequest) -> dict[str, Any]:
    """Summarize the tweets that match a query."""
    form = _valid(SearchForm, request, request.GET)
    summary = summaries.summary(form.search())
    return summary_json(summary.matches, listing.ordered_picks(summary, form.cleaned_data["order"]))


@api.get("/similar", **_described(TweetForm, schemas.Neighbours))
def similar(request: HttpRequest) -> dict[str, Any]:
    """At most 10 of a query's matches that are like one of them, nearest first."""
    form = _valid(TweetForm, request, request.GET)
    tweet, neighbours = summaries.similar(form.search(), form.cleaned_data["id"])
    earliest = listing.earliest(tweet, neighbours)
    results = [
        tweet_json(other)
        | {
            "similarity": neighbour.similarity,
            "differs": [other.text[a:b] for a, b in markup.differing(other.text, tweet.text)],
            "earliest": other is earliest,
        }
        for neighbour in neighbours
        for other in [neighbour.tweet]
    ]
    return {"results": results}


@api.get("/matches", **_described(ListForm, schemas.Matches))
def matches(request: HttpRequest) -> dict[str, Any]:
    """A page of the matches, newest first; or of those that a pick stands for, oldest first."""
    form = _valid(ListForm, request, request.GET)
    search, data = form.search(), form.cleaned_data
    pick = summaries.find_pick(search, data["group"]) if data["group"] else None
    page, tweets = listing.match_page(search, data["page"], pick)
    return {
        "matches": page.paginator.count,
        "page": page.number,
        "pages": page.paginator.num_pages,
        "results": [tweet_json(tweet) for tweet in tweets],
    }


@api.get("/facets", **_described(SearchForm, schemas.Facets))
def when_and_who(request: HttpRequest) -> dict[str, Any]:
    """The matches' timeline, and their top hashtags, accounts, link domains and languages."""
    found = facets(_valid(SearchForm, request, request.GET).search())
    when = found.timeline
    bars = [{"since": iso(b.since), "until": iso(b.until), "count": b.count} for b in when.bars]
    return asdict(found) | {"timeline": bars, "stray": when.stray, "undated": when.undated}


@api.get("/collections", response=list[schemas.Collection])
def collections(request: HttpRequest) -> list[dict[str, Any]]:
    """The collections that the caller may search, each with topics to try."""
    return [
        {"name": c.name, "tweets": c.size, "fictional": c.fictional, "topics": trending(c)[:20]}
        for c in Collection.objects.visible_to(request.user)
    ]


@api.post(
    "/summarize", response={200: schemas.Summary, **dict.fromkeys([400, 413, 503], schemas.Error)}
)
def summarize(request: HttpRequest, body: schemas.PostedTweets) -> dict[str, Any]:
    """Summarize tweets, given as objects or plain strings. Nothing is stored."""
    chosen = body.model_dump(exclude={"tweets"}, exclude_none=True)
    options = _valid(SearchForm, request, chosen).search().options
    records = [_record(position, tweet) for position, tweet in enumerate(body.tweets)]
    with taking_turns():
        return summary_json(*unstored.summarize(records, options, body.size))


def _record(position: int, tweet: schemas.PostedTweet | str) -> Record:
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


def _valid(form_class: type[F], request: HttpRequest, data: Mapping[str, Any]) -> F:
    form = form_class(data, Collection.objects.visible_to(request.user))
    if not form.is_valid():
        raise HttpError(400, form.message)
    return form


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Pending(job=job):
            status, body = 202, {"done": job.done, "total": job.total, "note": job.note}
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20
            status, body = 413, {"error": f"A request may have at most {megabytes} MB."}
        case HttpError():
            status, body = error.status_code, {"error": str(error)}
        case ValidationError(errors=errors):
            # A tweet is an object or a string. Report the fault in the one that it is.
            first = next((e for e in errors if not e["type"].startswith("model_")), errors[0])
            place = ".".join(map(str, first["loc"][2:])) or "body"
            status, body = 400, {"error": f"{place}: {first['msg']}."}
        case _:
            status, body = 404 if isinstance(error, NotAMatch) else 503, {"error": str(error)}
    response = api.create_response(request, body, status=status)
    if status in (202, 503):
        response["Retry-After"] = "2"
    return response


for _kind in (Pending, RequestDataTooBig, HttpError, ValidationError, NotAMatch, Failed, Busy):
    api.add_exception_handler(_kind, _refuse)
