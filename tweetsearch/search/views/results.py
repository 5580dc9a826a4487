"""The results page, in each of its views."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search import systems
from tweetsearch.search.forms import PageForm
from tweetsearch.search.matching import themed
from tweetsearch.search.picks import listing, summaries
from tweetsearch.search.picks.cards import cards
from tweetsearch.search.queries.caveats import caveats
from tweetsearch.search.queries.suggestions import looser_queries
from tweetsearch.search.searches import MAX_REST, PAGE_SIZE
from tweetsearch.search.themes.overview import Overview
from tweetsearch.search.views import story
from tweetsearch.search.views.base import search_view, show, wants_fragment


@search_view(PageForm)
def page(request: HttpRequest, form: PageForm) -> HttpResponse:
    context = CONTEXTS[form.cleaned_data["view"]](request, form)
    search, status = form.search(), 400 if form.refused else 200
    if not wants_fragment(request):
        context["caveats"] = caveats(search)
    if not context["matches"]:
        context["ideas"] = looser_queries(search)
        return show(request, "search/nothing.html", form, context, status)
    return show(request, f"search/{form.cleaned_data['view']}.html", form, context, status)


def _summary(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    search = form.search()
    summary = summaries.summary(search)
    number = form.cleaned_data["page"] or 1
    stop = number * PAGE_SIZE
    # Later pages load below the first, so the address of a later one shows them all.
    start = stop - PAGE_SIZE if wants_fragment(request) else 0
    picks = listing.ordered_picks(summary, form.cleaned_data["order"], start, stop)
    overview = Overview(search) if themed.if_cached(search) else None
    theme_of = overview.of_picks(summary.picks) if overview else {}
    return {
        "picks": cards(search, summary, picks, theme_of),
        "overview": overview,
        "matches": summary.total,
        "summary": summary,
        "next_page": number + 1 if stop < len(summary.picks) else None,
        "unshown": len(summary.picks) - stop,
        "next_rest": search.summaries_before + 1 if search.summaries_before < MAX_REST else None,
    }


def _all(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    pick = form.pick()
    page, tweets = listing.match_page(form.search(), form.cleaned_data["page"], pick)
    return {"matches": page.paginator.count, "page": page, "tweets": tweets, "group": pick}


def _compare(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    methods = [form.cleaned_data["method"], form.cleaned_data["versus"]]
    return {
        "matches": summaries.summary(form.search()).total,
        "columns": [_column(form, method) for method in methods],
    }


def _column(form: PageForm, method: str) -> dict[str, Any]:
    title = systems.label(method)
    if method not in systems.methods():
        return {"title": title, "tweets": systems.results(method, form.search(), PAGE_SIZE)}
    summary = summaries.summary(search := form.search(method))
    picks = listing.ordered_picks(summary, form.cleaned_data["order"], 0, PAGE_SIZE)
    shown = cards(search, summary, picks, {})
    return {"title": title, "method": method, "summary": summary, "picks": shown}


CONTEXTS = {"summary": _summary, "story": story.context, "all": _all, "compare": _compare}
"""For each of `forms.VIEWS`, what its template `search/<view>.html` needs, including `matches`."""
