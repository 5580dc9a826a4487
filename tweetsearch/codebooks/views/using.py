"""What anyone who may read a collection sees of its codebooks."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from tweetsearch.codebooks import checking, methods, sheets
from tweetsearch.codebooks.breakdowns import breakdown
from tweetsearch.codebooks.coding import coded
from tweetsearch.codebooks.forms import CheckForm
from tweetsearch.codebooks.models import Codebook
from tweetsearch.codebooks.portable import Portable
from tweetsearch.codebooks.reports import CodebookShares
from tweetsearch.codebooks.shares import Status, places_of, shares
from tweetsearch.codebooks.views.base import searched
from tweetsearch.corpus.models import Collection
from tweetsearch.downloads import csv_download, download
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.computing import waiting_for_workers
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output.reports import Origin
from tweetsearch.search.panel import facets as panel
from tweetsearch.search.queries.query import parse
from tweetsearch.search.views import exports
from tweetsearch.search.views.base import search_view, show


def in_sight(request: HttpRequest) -> dict[str, Any]:
    """A context processor: whether a search's page should ask for codes at all."""

    def any_codebook() -> bool:
        visible = Collection.objects.visible_to(request.user)
        name = request.GET.get("collection", "").strip()
        return Codebook.objects.filter(
            collection__in=visible.named(name) if name else visible
        ).exists()

    return {"has_codebooks": SimpleLazyObject(any_codebook)}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    collections = Collection.objects.visible_to(request.user).prefetch_related("codebooks")
    return render(request, "codebooks/index.html", {"collections": collections})


@search_view(SearchForm)
def page(request: HttpRequest, form: SearchForm, pk: int) -> HttpResponse:
    codebook, search = searched(form, pk), form.search()
    found, columns = shares(codebook, search), panel.facets(codebook.search(patient=False)).columns
    known = {parse(code.column_term) for code in codebook.all_codes}
    context = {
        "codebook": codebook,
        "strays": [
            each for each in columns.get(codebook.column, []) if parse(each.term) not in known
        ],
        "shares": found,
        "lost": coded(codebook, patient=False).lost,
        "columns": {name: values for name, values in columns.items() if name != codebook.column},
        "checks": checking.progress(codebook),
        "check_form": CheckForm(label_suffix=""),
        # A part of a search is only found again in the same collections.
        "brief_collection": form.data.get("collection")
        if form.within
        else codebook.collection.name,
        "methods": methods.paragraph(codebook, found, form),
    }
    return show(request, "codebooks/page.html", form, context)


@search_view(SearchForm)
def breakdown_panels(request: HttpRequest, form: SearchForm, pk: int) -> HttpResponse:
    codebook = searched(form, pk)
    context = {"codebook": codebook, "breakdown": breakdown(codebook, form.search())}
    return show(request, "codebooks/breakdown.html", form, context)


@search_view(SearchForm)
def facets(request: HttpRequest, form: SearchForm) -> HttpResponse:
    search = form.search()
    found = [(each, shares(each, search)) for each in Codebook.objects.over(search.collections)]
    context = {"facets": [(codebook, each) for codebook, each in found if each.matches]}
    return show(request, "codebooks/facets.html", form, context)


@search_view(CompareForm)
def compared(request: HttpRequest, form: CompareForm) -> HttpResponse:
    tables = []
    for codebook in Codebook.objects.over(form.search().collections):
        sides = [(name, side, shares(codebook, side.search())) for name, side in form.sides.items()]
        if all(found.matches and found.status is not Status.CIRCULAR for _, _, found in sides):
            tables.append((codebook, sides))
    return show(request, "codebooks/compared.html", form, {"tables": tables})


@search_view(SearchForm)
def shares_file(
    request: HttpRequest, form: SearchForm, pk: int, extension: str
) -> StreamingHttpResponse:
    codebook = searched(form, pk)
    return exports.export(
        lambda: CodebookShares.of_search(codebook, form),
        form,
        "shares",
        extension,
        codebook.collection,
    )


@search_view(SearchForm)
def tweets_file(request: HttpRequest, form: SearchForm, pk: int) -> StreamingHttpResponse:
    codebook = searched(form, pk)
    origin = Origin.of_form(form, codebook.collection)
    found = waiting_for_workers(lambda: coded(codebook, patient=False), exports.PATIENCE)
    rows = sheets.rows(found, places_of(found, replace(form.search(), patient=True)))
    origin.parameters = {"codebook": codebook.name}
    return csv_download(origin.filename("codes", "csv"), rows, origin.cells())


@search_view(SearchForm)
def codebook_file(request: HttpRequest, form: SearchForm, pk: int) -> StreamingHttpResponse:
    codebook = searched(form, pk)
    with_seeds = request.user.is_staff or codebook.origin == Codebook.Origin.TONE
    portable = waiting_for_workers(
        lambda: Portable.of(codebook, with_seeds=with_seeds, patient=False), exports.PATIENCE
    )
    content = portable.model_dump_json(indent=2, exclude_defaults=True)
    return download(f"{codebook.key}-codebook.json", [content], "application/json")
