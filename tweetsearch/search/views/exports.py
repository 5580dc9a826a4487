"""Downloads of a summary and of all its matches."""

import json

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import slugify

from tweetsearch.corpus import exporting
from tweetsearch.downloads import csv_download, download
from tweetsearch.search import listing, matching, serializing, summaries
from tweetsearch.search.forms import ListForm, SearchForm
from tweetsearch.search.views.base import search_view
from tweetsearch.wording import printable


@search_view(SearchForm)
def summary(request: HttpRequest, form: SearchForm, extension: str) -> StreamingHttpResponse:
    search = form.search()
    found = summaries.summary(search)
    picks = listing.ordered_picks(found, form.cleaned_data["order"])
    name = _filename(search.query, "summary", extension)
    if extension == "md":
        lines = serializing.markdown(search.query, found.total, picks)
        return download(name, lines, "text/markdown")
    value = serializing.summary_json(found.total, picks)
    if extension == "csv":
        return csv_download(name, serializing.csv_rows(value["results"], "stands_for", "score"))
    return download(name, [json.dumps(value, ensure_ascii=False, indent=2)], "application/json")


@search_view(ListForm)
def matches(request: HttpRequest, form: ListForm, extension: str) -> StreamingHttpResponse:
    search = form.search()
    pick = form.pick()
    tweets = summaries.group(search, pick) if pick else matching.matches(search)
    name = _filename(search.query, "matches", extension)
    if extension == "txt":
        ids = tweets.order_by("pk").values_list("external_id", flat=True).iterator()
        return download(name, (f"{printable(tweet_id)}\n" for tweet_id in ids), "text/plain")
    records = exporting.records(tweets)
    if extension == "csv":
        return csv_download(name, serializing.csv_rows(map(serializing.tweet_json, records)))
    return download(name, exporting.json_lines(records), "application/jsonl")


def _filename(query: str, kind: str, extension: str) -> str:
    return f"{slugify(query)[:50] or 'tweets'}-{kind}.{extension}"
