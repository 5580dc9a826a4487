"""The page that compares two searches, and its downloads."""

import json

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.views.decorators.http import require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.downloads import csv_download, download
from tweetsearch.search.compare import serializing
from tweetsearch.search.compare.comparisons import Comparison
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.queries.caveats import caveats
from tweetsearch.search.views import exports
from tweetsearch.search.views.base import search_view, show

TEMPLATE = "compare/page.html"


@require_safe
def page(request: HttpRequest) -> HttpResponseBase:
    """Until there are two good queries, only their form."""
    form = CompareForm(request.GET, Collection.objects.visible_to(request.user))
    if form.errors.keys() & form.sides:
        return show(request, TEMPLATE, form, {}, 400)
    return (
        _compared(request)
        if request.GET.keys() >= {"a", "b"}
        else show(request, TEMPLATE, form, {})
    )


@search_view(CompareForm)
def _compared(request: HttpRequest, form: CompareForm) -> HttpResponse:
    found = Comparison(form)
    context = {
        "comparison": found,
        "tallest": int(found.timeline.counts.max(initial=1)),
        "fictional": caveats(form.search()).fictional,
    }
    return show(request, TEMPLATE, form, context)


@search_view(CompareForm)
def export(request: HttpRequest, form: CompareForm, extension: str) -> StreamingHttpResponse:
    name = exports.filename(
        f"{form.data.get('a', '')} vs {form.data.get('b', '')}", "compared", extension
    )
    found = waiting_for_workers(lambda: Comparison(form), exports.PATIENCE)
    made_by = exports.origin(form)
    if extension == "csv":
        return csv_download(name, serializing.csv_rows(found, exports.as_cells(made_by)))
    if extension == "md":
        return download(
            name, serializing.markdown(found, exports.as_cells(made_by)), "text/markdown"
        )
    text = json.dumps(serializing.comparison_json(found) | made_by, ensure_ascii=False, indent=2)
    return download(name, [text], "application/json")
