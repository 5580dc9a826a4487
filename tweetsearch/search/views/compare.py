"""The page that compares two searches, and its downloads."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.search.compare.comparisons import Comparison
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.queries.caveats import caveats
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
