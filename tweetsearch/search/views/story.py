"""The Story view, the tweets that gave a value, and later values of figures."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search.forms import PageForm
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.story import charts, stories
from tweetsearch.search.story.forms import FigureForm, PicksForm, ValueForm
from tweetsearch.search.views.base import search_view, show


def context(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    found = stories.story_of(form.search())
    story = found.story
    posts = summaries.posts(story.shown, story.named_in)
    picks = [
        [(posts[key], story.updates(key)) for key in phase.tweets if key in posts]
        for phase in story.phases
    ]
    marks = charts.spike_marks(found.timeline, story.spikes)
    return {
        "matches": story.total,
        "story": story,
        "posts": posts,
        "phases": list(zip(story.phases, picks, strict=True)),
        "spikes": [(mark, posts.get(mark.spike.tweet)) for mark in marks],
        "marks": marks,
        "timeline": found.timeline,
    }


@search_view(FigureForm)
def values(request: HttpRequest, form: FigureForm) -> HttpResponse:
    figure = stories.figure(form.search(), form.cleaned_data["figure"])
    page = stories.value_page(figure, form.cleaned_data["page"])
    found = {"figure": figure, "page": page, "posts": summaries.posts(v.first for v in page)}
    return show(request, "story/values.html", form, found)


@search_view(ValueForm)
def value_tweets(request: HttpRequest, form: ValueForm) -> HttpResponse:
    data = form.cleaned_data
    figure, value, tweets = stories.value_tweets(form.search(), data["figure"], data["value"])
    page, records = listing.page_of(listing.oldest_first(tweets), data["page"])
    found = {"figure": figure, "value": value, "page": page, "tweets": records}
    return show(request, "story/value.html", form, found)


@search_view(PicksForm)
def later(request: HttpRequest, form: PicksForm) -> HttpResponse:
    """What later tweets say of some picks' figures, for a summary that could not wait for it."""
    search = form.search()
    summary = summaries.summary(search)
    updates = stories.updates(search, summary, form.cleaned_data["picks"])
    picks = summaries.with_records(pick for pick in summary.picks if updates.get(pick.index))
    replaced = [(pick, updates[pick.index]) for pick in picks]
    return show(request, "story/later.html", form, {"replaced": replaced})
