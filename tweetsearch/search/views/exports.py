"""Downloads. Each says what made it."""

import json
from collections.abc import Callable
from itertools import chain

from django.http import HttpRequest, StreamingHttpResponse

from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.downloads import csv_download, download
from tweetsearch.search import matching
from tweetsearch.search.compare.comparisons import compare
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import ListForm, SearchForm
from tweetsearch.search.groupings.grouping import labelled
from tweetsearch.search.output import documents, summaries
from tweetsearch.search.output.reports import Origin, Report
from tweetsearch.search.output.tweets import tweet_rows
from tweetsearch.search.picks.summaries import group
from tweetsearch.search.story import serializing
from tweetsearch.search.views.base import search_view
from tweetsearch.wording import printable

PATIENCE = 600
"""Seconds for which a download waits for a worker. A program would save the progress page."""


@search_view(SearchForm)
def summary(request: HttpRequest, form: SearchForm, extension: str) -> StreamingHttpResponse:
    return export(lambda: summaries.summary(form), form, "summary", extension)


@search_view(SearchForm)
def themes(request: HttpRequest, form: SearchForm) -> StreamingHttpResponse:
    return export(lambda: summaries.themes(form), form, "themes", "csv")


@search_view(SearchForm)
def story(request: HttpRequest, form: SearchForm, extension: str) -> StreamingHttpResponse:
    site = request.build_absolute_uri("/").rstrip("/")
    return export(lambda: serializing.story(form, site), form, "story", extension)


@search_view(CompareForm)
def comparison(request: HttpRequest, form: CompareForm, extension: str) -> StreamingHttpResponse:
    return export(lambda: compare(form), form, "compared", extension)


@search_view(ListForm)
def matches(request: HttpRequest, form: ListForm, extension: str) -> StreamingHttpResponse:
    """They are streamed, and so are not a `Report`. A list of ids has no room for its origin."""
    search, origin = form.search(), Origin.of_form(form)
    name = origin.filename("matches", extension)
    pick = waiting_for_workers(form.pick, PATIENCE)
    tweets = waiting_for_workers(
        lambda: group(search, pick) if pick else matching.matches(search), PATIENCE
    )
    if extension == "txt":
        ids = exporting.external_ids(tweets)
        return download(name, (f"{printable(tweet_id)}\n" for tweet_id in ids), "text/plain")
    columns = waiting_for_workers(lambda: matching.groupings(search), PATIENCE)
    found = labelled(tweets, columns)
    # On every row, the parameters that were left at their defaults would double the file.
    origin.parameters = {key: form.data[key] for key in form.changed_data if key != "q"}
    if extension == "csv":
        kept = list(kept_columns(search.collections).values())
        rows = tweet_rows(((each, labels.values()) for each, labels in found), *columns, kept=kept)
        return csv_download(name, rows, origin.cells())
    end = exporting.json_line(origin.model_dump()).removeprefix("{")  # It is encoded only once.
    lines = (exporting.json_line(each.as_json() | labels) for each, labels in found)
    return download(name, (f"{line[:-2]}, {end}" for line in lines), "application/jsonl")


def export(
    make: Callable[[], Report], form: SearchForm, kind: str, extension: str, *only: Collection
) -> StreamingHttpResponse:
    report, origin = waiting_for_workers(make, PATIENCE), Origin.of_form(form, *only)
    name = origin.filename(kind, extension)
    if extension == "csv":
        return csv_download(name, report.rows(), origin.cells())
    if extension == "md":
        title = documents.Heading(report.title.format(origin.subject), 1)
        blocks = chain([title], report.blocks(), origin.blocks())
        return download(name, [documents.written(blocks, documents.markdown)], "text/markdown")
    text = json.dumps(report.model_dump() | origin.model_dump(), ensure_ascii=False, indent=2)
    return download(name, [text], "application/json")
