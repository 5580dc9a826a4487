"""The results page, in each of its views."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from tweetsearch.search import listing, summaries, systems
from tweetsearch.search.forms import PageForm
from tweetsearch.search.listing import PAGE_SIZE
from tweetsearch.search.searches import MAX_REST, Search
from tweetsearch.search.suggestions import looser_queries
from tweetsearch.search.views.base import search_view, show, wants_fragment


@search_view(PageForm)
def page(request: HttpRequest, form: PageForm) -> HttpResponse:
    context = CONTEXTS[form.cleaned_data["view"]](request, form)
    if not context["matches"]:
        return show(request, "search/nothing.html", form, {"ideas": looser_queries(form.search())})
    if not wants_fragment(request):
        context |= _caveats(form.search())
    return show(request, f"search/{form.cleaned_data['view']}.html", form, context)


def _caveats(search: Search) -> dict[str, Any]:
    fictional = [collection for collection in search.collections if collection.fictional]
    real = [collection for collection in search.collections if not collection.fictional]
    if fictional and real and not replace(search, collections=fictional).tweets().exists():
        fictional = []
    loading = [collection for collection in search.collections if collection.loading]
    return {"fictional": fictional, "real": real, "loading": loading}


def _summary(request: HttpRequest, form: PageForm) -> dict[str, Any]:
    search = form.search()
    summary = summaries.summary(search)
    number = form.cleaned_data["page"] or 1
    stop = number * PAGE_SIZE
    # Later pages load below the first, so the address of a later one shows them all.
    start = stop - PAGE_SIZE if wants_fragment(request) else 0
    return {
        "matches": summary.total,
        "summary": summary,
        "picks": listing.ordered_picks(summary, form.cleaned_data["order"], start, stop),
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
    summary = summaries.summary(form.search(method))
    picks = listing.ordered_picks(summary, form.cleaned_data["order"], 0, PAGE_SIZE)
    return {"title": title, "method": method, "summary": summary, "picks": picks}


CONTEXTS = {"summary": _summary, "all": _all, "compare": _compare}
"""For each of `forms.VIEWS`, what its template `search/<view>.html` needs, including `matches`."""
