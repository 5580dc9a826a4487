"""What every search view shares: a valid form, and pages for work that is pending or failed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods
from django.views.decorators.vary import vary_on_headers

from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.models import Collection
from tweetsearch.search.computing import Failed, Pending
from tweetsearch.search.forms import PageForm, SearchForm
from tweetsearch.search.matching import NotAMatch, StaleTheme, prepare
from tweetsearch.search.themes.trail import Stop, trail

View = Callable[..., HttpResponseBase]


def search_view(form_class: type[SearchForm], *methods: str) -> Callable[[View], View]:
    """Call the view as `view(request, form)`, with the form already found valid.

    The form is always that of the address. `methods` are those allowed besides GET.
    """

    def decorate(view: View) -> View:
        @require_http_methods(["GET", "HEAD", *methods])
        @vary_on_headers("HX-Request")
        @cache_control(private=True, no_cache=True)
        @wraps(view)
        def validated(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            form = form_class(request.GET, Collection.objects.visible_to(request.user))
            if isinstance(form, PageForm):
                form = form.without_bad_options()
            if not form.is_valid():
                return show(request, "search/problem.html", form, {"message": form.message}, 400)
            try:
                prepare(form.search())
                form.trail = trail(form.search())
                form.vectors = vectors.used(form.search().collections)
                return view(request, form, **kwargs)
            except StaleTheme as error:
                context = {"message": error, "origin": Stop("", error.search)}
                return show(request, "search/stale.html", form, context, 404)
            except Pending as pending:
                return show(request, "search/pending.html", form, {"job": pending.job}, 202)
            except (NotAMatch, Failed) as error:
                status = 404 if isinstance(error, NotAMatch) else 503
                return show(request, "search/problem.html", form, {"message": error}, status)

        return validated

    return decorate


def wants_fragment(request: HttpRequest) -> bool:
    htmx = request.htmx  # type: ignore[attr-defined]
    return bool(htmx) and not htmx.history_restore_request


def show(
    request: HttpRequest, name: str, form: SearchForm, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render a page, or for htmx only its partial named `fragment`."""
    shared = {
        "form": form,
        "query": request.GET.get("q", "").strip(),
        "scope": request.GET.get("collection", ""),
        "label_words": next((stop.words for stop in reversed(form.trail) if stop.words), None),
    }
    if wants_fragment(request):
        return render(request, f"{name}#fragment", shared | context, status=status)
    page = {"collections": list(form.visible)}
    return render(request, name, shared | page | context, status=status)
