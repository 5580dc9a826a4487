"""What loads around the results, so that they never wait for it: themes, timeline and facets."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search.forms import PageForm, SearchForm
from tweetsearch.search.panel.facets import facets
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.searches import PAGE_SIZE, Search
from tweetsearch.search.story import stories
from tweetsearch.search.story.charts import spike_marks
from tweetsearch.search.themes.overview import Overview
from tweetsearch.search.themes.topics import topics
from tweetsearch.search.views.base import search_view, show, wants_fragment

SHELF_THEMES = 6
SHELF_TOPICS = 10


@search_view(PageForm)
def themes(request: HttpRequest, form: PageForm) -> HttpResponse:
    """A summary gets its picks' themes and its side panel too, all from one process's pile."""
    search, data = form.search(), form.cleaned_data
    context: dict[str, Any] = {"overview": (overview := Overview(search))}
    if wants_fragment(request):
        summary = summaries.summary(search)
        shown = listing.ordered_picks(summary, data["order"], 0, (data["page"] or 1) * PAGE_SIZE)
        context["theme_of"] = overview.of_picks([summary.picks[pick.index] for pick in shown])
        context |= _side(search, overview)
    return show(request, "search/themes.html", form, context)


@search_view(PageForm)
def side(request: HttpRequest, form: PageForm) -> HttpResponse:
    return show(request, "search/facets.html", form, _side(form.search(), Overview(form.search())))


def _side(search: Search, overview: Overview) -> dict[str, Any]:
    marks = spike_marks(overview.timeline, stories.spikes(search))
    return {"overview": overview, "facets": facets(search), "marks": marks}


@search_view(SearchForm)
def about(request: HttpRequest, form: SearchForm) -> HttpResponse:
    """What one collection is about, for the home page and the collection's own."""
    if len(collections := form.cleaned_data["collection"]) != 1:
        return show(request, "search/problem.html", form, {"message": "Name a collection."}, 400)
    return show(request, "search/about.html", form, shelf(Search("", collections, patient=False)))


def shelf(everything: Search) -> dict[str, Any]:
    (collection,) = everything.collections
    found = Overview(everything).themes
    return {
        "collection": collection,
        "themes": found[:SHELF_THEMES],
        "theme_count": len(found),
        "topics": topics(collection, patient=False)[:SHELF_TOPICS],
    }
