"""The routes for summaries, matches, facets and collections."""

from dataclasses import asdict
from datetime import UTC
from typing import Any

from django.http import HttpRequest

from summarizer.story.disputes import denial, other_figure
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record, iso
from tweetsearch.jobs.turns import taking_turns
from tweetsearch.search.api import base
from tweetsearch.search.api.base import api, search_route, valid
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import ListForm, SearchForm, TweetForm
from tweetsearch.search.output import schemas
from tweetsearch.search.output.serializing import summary_json, theme_json, tweet_json
from tweetsearch.search.panel.facets import facets
from tweetsearch.search.panel.timeline import of_search
from tweetsearch.search.picks import listing, markup, summaries, unstored
from tweetsearch.search.queries.suggestions import hints
from tweetsearch.search.themes import Overview
from tweetsearch.search.topics import topics


@search_route("/search", SearchForm, schemas.Found, exclude_unset=True)
def search(form: SearchForm) -> dict[str, Any]:
    """Summarize the tweets that match a query."""
    summary = summaries.summary(form.search())
    picks = listing.ordered_picks(summary, form.cleaned_data["order"])
    slips = hints(form.cleaned_data["q"])
    return summary_json(summary.total, picks) | ({"hints": slips} if slips else {})


@search_route("/similar", TweetForm, schemas.Neighbours)
def similar(form: TweetForm) -> dict[str, Any]:
    """At most 10 of a query's matches that are like one of them, nearest first."""
    tweet, neighbours = summaries.similar(form.search(), *form.tweet())
    earliest = listing.earliest(tweet, neighbours)
    results = [
        tweet_json(other)
        | {
            "similarity": neighbour.similarity,
            "differs": [other.text[a:b] for a, b in markup.differing(other.text, tweet.text)],
            "earliest": other is earliest,
            "other_figure": other_figure(tweet.text, rival) or None,
            "denial": denial(tweet.text, rival) or None,
        }
        for neighbour in neighbours
        for other in [neighbour.tweet]
        for rival in [other.text if listing.is_close(neighbour) else ""]
    ]
    return {"results": results}


@search_route("/matches", ListForm, schemas.Matches)
def matches(form: ListForm) -> dict[str, Any]:
    """A page of the matches, newest first; or of those that a pick stands for, oldest first."""
    page, tweets = listing.match_page(form.search(), form.cleaned_data["page"], form.pick())
    return {
        "matches": page.paginator.count,
        "page": page.number,
        "pages": page.paginator.num_pages,
        "results": [tweet_json(tweet) for tweet in tweets],
    }


@search_route("/themes", SearchForm, schemas.Themes)
def themes(form: SearchForm) -> dict[str, Any]:
    """What the matches are about, largest theme first."""
    overview = Overview(form.search())
    return {
        "matches": overview.matches,
        "themes": list(map(theme_json, overview.themes)),
        "remainder": overview.remainder.size,
        "remainder_id": overview.remainder.id,
    }


@search_route("/facets", SearchForm, schemas.Facets)
def when_and_who(form: SearchForm) -> dict[str, Any]:
    """The matches' timeline, their top tags, accounts, links and languages, and kept columns."""
    search = form.search()
    when = of_search(search.without_method())
    bars = [asdict(bar) | {"since": iso(bar.since), "until": iso(bar.until)} for bar in when.bars]
    return asdict(facets(search)) | {"timeline": bars, "stray": when.stray, "undated": when.undated}


@api.get("/collections", response={200: list[schemas.Collection], 202: schemas.Progress})
def collections(request: HttpRequest) -> list[dict[str, Any]]:
    """The collections that the caller may search, each with topics to try."""

    def described(collection: Collection) -> dict[str, Any]:
        facts = {"name": collection.name, "tweets": collection.size}
        found = topics(collection, patient=False)
        return facts | {"fictional": collection.fictional, "topics": found}

    visible = Collection.objects.visible_to(request.user)
    return waiting_for_workers(lambda: list(map(described, visible)), base.PATIENCE)


@api.post(
    "/summarize",
    response={200: schemas.Summary, **dict.fromkeys([400, 413, 429, 503], schemas.Error)},
)
def summarize(request: HttpRequest, body: schemas.PostedTweets) -> dict[str, Any]:
    """Summarize tweets, given as objects or plain strings. Nothing is stored."""
    chosen = body.model_dump(exclude={"tweets"}, exclude_none=True)
    options = valid(SearchForm, request, chosen).search().options
    records = [_record(position, tweet) for position, tweet in enumerate(body.tweets)]
    with taking_turns():
        summary = unstored.summarize(records, options, body.size)
    return summary_json(summary.total, summary.picks)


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
