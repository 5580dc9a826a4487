"""What loads around the results, so that they never wait for it: themes, timeline and facets."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search.forms import PageForm, SearchForm
from tweetsearch.search.matching import has_themes_ready
from tweetsearch.search.panel.facets import facets
from tweetsearch.search.panel.timeline import of_search
from tweetsearch.search.picks import summaries
from tweetsearch.search.picks.listing import ordered_picks
from tweetsearch.search.searches import PAGE_SIZE, Search
from tweetsearch.search.themes.overview import Overview
from tweetsearch.search.themes.topics import topics
from tweetsearch.search.views.base import search_view, show, wants_fragment

SHELF_THEMES = 6
SHELF_TOPICS = 10


@search_view(PageForm)
def themes(request: HttpRequest, form: PageForm) -> HttpResponse:
    search, data = form.search(), form.cleaned_data
    overview = Overview(search)
    context = {"overview": overview, "timeline": of_search(search.without_method())}
    if wants_fragment(request):  # The picks on the page get their themes too.
        summary = summaries.summary(search)
        shown = ordered_picks(summary, data["order"], 0, (data["page"] or 1) * PAGE_SIZE)
        context["theme_of"] = overview.of_picks([summary.picks[pick.index] for pick in shown])
    return show(request, "search/themes.html", form, context)


@search_view(PageForm)
def side(request: HttpRequest, form: PageForm) -> HttpResponse:
    search = form.search()
    found = facets(search)
    lists = {
        **{f"{name} · your column": values for name, values in found.columns.items()},
        "Hashtags": found.hashtags,
        "Accounts": found.accounts,
        "Mentions": found.mentions,
        "Links": found.domains,
        "Languages": found.languages,
    }
    timeline = of_search(search.without_method())
    context = {"lists": lists, "timeline": timeline, "overview": Overview(search)}
    return show(request, "search/facets.html", form, context)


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


def if_ready(search: Search) -> dict[str, Any]:
    """What the themes panel needs, as far as it can be had without computing."""
    if not has_themes_ready(search):
        return {"theme_of": {}}
    overview = Overview(search)
    return {
        "overview": overview,
        "theme_of": overview.of_picks(summaries.summary(search).picks),
        "timeline": of_search.if_cached(search.without_method()),
    }
