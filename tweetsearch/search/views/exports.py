"""Downloads of a summary, of its themes, and of all its matches."""

import json
from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import slugify

from tweetsearch import __version__
from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import TweetQuerySet
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.downloads import csv_download, download
from tweetsearch.search import matching, themes
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import ListForm, SearchForm
from tweetsearch.search.output import reports, serializing
from tweetsearch.search.picks import summaries
from tweetsearch.search.views.base import search_view
from tweetsearch.wording import printable

PATIENCE = 600
"""Seconds for which a download waits for a worker. A program would save the progress page."""


@search_view(SearchForm)
def summary(request: HttpRequest, form: SearchForm, extension: str) -> StreamingHttpResponse:
    search, order = form.search(), form.cleaned_data["order"]
    report = waiting_for_workers(lambda: reports.of_search(search, order), PATIENCE)
    name, made_by = filename(search.query, "summary", extension), origin(form)
    if extension == "md":
        lines = serializing.markdown(search.query, report, as_cells(made_by))
        return download(name, lines, "text/markdown")
    if extension == "csv":
        kept = list(kept_columns(search.collections).values())
        return csv_download(name, serializing.report_rows(report, as_cells(made_by), kept))
    text = json.dumps(serializing.report_json(report) | made_by, ensure_ascii=False, indent=2)
    return download(name, [text], "application/json")


@search_view(SearchForm)
def theme_table(request: HttpRequest, form: SearchForm) -> StreamingHttpResponse:
    search, made_by = form.search(), as_cells(origin(form))
    overview = waiting_for_workers(lambda: themes.Overview(search), PATIENCE)
    header = ["theme", "tweets", "share", "typical_tweet", "url", *made_by]
    rows = (
        [part.label, part.size, round(part.share, 4)]
        + ([part.tweet.text, part.tweet.url] if part.tweet else [None, None])
        + list(made_by.values())
        for part in overview.parts
    )
    return csv_download(filename(search.query, "themes", "csv"), [header, *rows])


@search_view(ListForm)
def matches(request: HttpRequest, form: ListForm, extension: str) -> StreamingHttpResponse:
    search = form.search()
    tweets = waiting_for_workers(lambda: _chosen(form), PATIENCE)
    name = filename(search.query, "matches", extension)
    if extension == "txt":
        ids = exporting.external_ids(tweets)
        return download(name, (f"{printable(tweet_id)}\n" for tweet_id in ids), "text/plain")
    labelled = waiting_for_workers(lambda: themes.Overview(search), PATIENCE).labelled(tweets)
    if extension == "csv":
        rows = ((record, [label]) for record, label in labelled)
        kept = list(kept_columns(search.collections).values())
        return csv_download(name, serializing.csv_rows(rows, "theme", kept=kept))
    lines = (exporting.json_line(each.as_json() | {"theme": label}) for each, label in labelled)
    return download(name, lines, "application/jsonl")


def origin(form: SearchForm) -> dict[str, Any]:
    """What made a summary: enough to make it again."""
    search = form.search()
    within = " > ".join(stop.label for stop in themes.trail(search)[1:])
    settings = {"size": search.size, "rest": search.summaries_before, "within": within or None}
    return {
        "version": __version__,
        "query": search.query,
        "collections": [collection.name for collection in search.collections],
        "method": form.cleaned_data["method"],
        "parameters": asdict(search.options) | settings | {"theme": form.data.get("theme")},
    }


def filename(query: str, kind: str, extension: str) -> str:
    return f"{slugify(query)[:50] or 'tweets'}-{kind}.{extension}"


def as_cells(made_by: dict[str, Any]) -> dict[str, str]:
    given = (
        f"{name}={value}" for name, value in made_by["parameters"].items() if value is not None
    )
    return made_by | {
        "collections": ", ".join(made_by["collections"]),
        "parameters": ", ".join(given),
    }


def _chosen(form: ListForm) -> TweetQuerySet:
    pick = form.pick()
    return summaries.group(form.search(), pick) if pick else matching.matches(form.search())
