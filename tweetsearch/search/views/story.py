"""The Story view, the tweets that gave a value, and the story's downloads."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from tweetsearch.downloads import csv_download, download
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import PageForm, SearchForm
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.story import serializing, stories
from tweetsearch.search.story.forms import PicksForm, ValueForm
from tweetsearch.search.story.links import value_path
from tweetsearch.search.views.base import search_view, show
from tweetsearch.search.views.exports import PATIENCE, filename, origin


def context(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    told = stories.told(form.search())
    story = told.story
    posts = summaries.posts(tweet for phase in story.phases for tweet in phase.tweets)
    picks = [
        [
            {"tweet": posts[key], "updates": story.updates(key), "denials": told.denials[key]}
            for key in phase.tweets
            if key in posts
        ]
        for phase in story.phases
    ]
    return {
        "matches": story.total,
        "story": story,
        "phases": list(zip(story.phases, picks, strict=True)),
        "timeline": told.timeline,
    }


@search_view(ValueForm)
def reports(request: HttpRequest, form: ValueForm) -> HttpResponse:
    data = form.cleaned_data
    figure, value, tweets = stories.reports(form.search(), data["figure"], data["value"])
    page, records = listing.page_of(listing.oldest_first(tweets), data["page"])
    found = {"figure": figure, "value": value, "page": page, "tweets": records}
    return show(request, "story/reports.html", form, found)


@search_view(PicksForm)
def later(request: HttpRequest, form: PicksForm) -> HttpResponse:
    """What later tweets say of some picks' figures, for a summary that could not wait for it."""
    search = form.search()
    summary = summaries.summary(search)
    updates = stories.updates(search, summary, form.cleaned_data["picks"])
    picks = summaries.with_records(pick for pick in summary.picks if updates.get(pick.index))
    replaced = [(pick, updates[pick.index]) for pick in picks]
    return show(request, "story/later.html", form, {"replaced": replaced})


@search_view(SearchForm)
def export(request: HttpRequest, form: SearchForm, extension: str) -> StreamingHttpResponse:
    search = form.search()
    story = waiting_for_workers(lambda: stories.told(search), PATIENCE).story
    value = serializing.story_json(
        story,
        summaries.posts(serializing.shown(story)),
        lambda *chosen: request.build_absolute_uri(value_path(request.GET, *chosen)),
    )
    name = filename(search.query, "story", extension)
    if extension == "md":
        return download(name, serializing.markdown(search.query, value), "text/markdown")
    if extension == "csv":
        return csv_download(name, serializing.csv_rows(value))
    text = json.dumps(value | origin(form), ensure_ascii=False, indent=2)
    return download(name, [text], "application/json")
