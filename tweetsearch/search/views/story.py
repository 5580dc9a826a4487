"""The Story view, the tweets that gave a value, and later values of figures."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search.forms import PageForm
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.story import stories
from tweetsearch.search.story.forms import PicksForm, ValueForm
from tweetsearch.search.views.base import search_view, show


def context(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    found = stories.story_of(form.search())
    story = found.story
    posts = summaries.posts(tweet for phase in story.phases for tweet in phase.tweets)
    picks = [
        [
            {"tweet": posts[key], "updates": story.updates(key), "denials": found.denials[key]}
            for key in phase.tweets
            if key in posts
        ]
        for phase in story.phases
    ]
    return {
        "matches": story.total,
        "story": story,
        "phases": list(zip(story.phases, picks, strict=True)),
        "timeline": found.timeline,
    }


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
