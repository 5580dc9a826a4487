"""The page that compares two searches."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.search.compare.comparisons import Compared, compare, first_picks
from tweetsearch.search.compare.counting import counts
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.panel.timeline import Timeline
from tweetsearch.search.picks import summaries
from tweetsearch.search.picks.cards import cards
from tweetsearch.search.queries.caveats import caveats
from tweetsearch.search.queries.query import narrowed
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
    found, timeline = compare(form), counts(*form.searches()).timeline
    context = {
        "comparison": found,
        "sides": [_side(index, form, found, timeline) for index in range(2)],
        "overlap_term": narrowed(found.b.query, ""),
        "largest_share": max((max(row.a_share, row.b_share) for row in found.parts), default=1),
        "timeline": timeline,
        "tallest": int(timeline.counts.max(initial=1)),
        "fictional": caveats(form.search()).fictional,
    }
    return show(request, TEMPLATE, form, context)


def _side(index: int, both: CompareForm, found: Compared, timeline: Timeline) -> dict[str, Any]:
    form = both.sides["ab"[index]]
    search = form.search()
    return dict([found.a, found.b][index]) | {
        "name": "AB"[index],
        "form": form,
        "picks": cards(search, summaries.summary(search), first_picks(search), {}),
        "bars": [(bar, bar.groups[index]) for bar in timeline.bars],
    }
