"""The report, its details and its exports: for staff, and for anyone if it is the demo's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import orjson
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tweetsearch.downloads import csv_download, download
from tweetsearch.staff.access import staff_required
from tweetsearch.statistics import agreement
from tweetsearch.study import charts, exports, reports, stimuli
from tweetsearch.study.methods import methods_paragraph
from tweetsearch.study.models import Study, rater_name

View = Callable[..., HttpResponseBase]


def for_readers(view: View) -> View:
    """Give the view its launched study, if the visitor may read the report."""

    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponseBase:
        launched = Study.objects.filter(launched_at__isnull=False).select_related("collection")
        study = launched.filter(pk=pk).first()

        def respond(request: HttpRequest) -> HttpResponseBase:
            if not study:
                raise Http404
            return view(request, study, **kwargs)

        return respond(request) if study and study.is_public else staff_required(respond)(request)

    return guarded


@for_readers
def report(request: HttpRequest, study: Study) -> HttpResponse:
    found = reports.report(study, everyone=_everyone(request))
    context = {
        "study": study,
        "report": found,
        "heat_map": charts.heat_map(found.pairs) if found.needs_heat_map else None,
        "methods": methods_paragraph(found),
    }
    return render(request, "study/report.html", context)


@for_readers
def two_raters(request: HttpRequest, study: Study, first: int, second: int) -> HttpResponse:
    theirs = Q(rater__number=first) | Q(rater__number=second)
    votes = reports.counted_votes(study, everyone=True).filter(theirs)
    ratings = reports.ratings_of(reports.ballots(votes))
    if ratings.raters != [rater_name(first), rater_name(second)]:
        raise Http404
    table = agreement.cross_table(ratings, 0, 1, reports.choices_in(study))
    return render(request, "study/two_raters.html", {"study": study, "table": table})


@for_readers
def lists(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    pair = get_object_or_404(study.pairs, number=number, is_check=False)
    context = {"study": study, "pair": pair, "lists": stimuli.load([pair])[0]}
    return render(request, "study/lists.html", context)


@for_readers
def votes_csv(request: HttpRequest, study: Study) -> HttpResponseBase:
    rows = exports.vote_rows(study, everyone=_everyone(request))
    return csv_download(f"study-{study.pk}-votes.csv", rows)


@for_readers
def stimuli_json(request: HttpRequest, study: Study) -> HttpResponseBase:
    text = orjson.dumps(exports.stimuli_json(study), option=orjson.OPT_INDENT_2).decode()
    return download(f"study-{study.pk}-stimuli.json", [text], "application/json")


@for_readers
def methods_text(request: HttpRequest, study: Study) -> HttpResponseBase:
    text = methods_paragraph(reports.report(study, everyone=_everyone(request)))
    return download(f"study-{study.pk}-methods.txt", [text, "\n"], "text/plain")


def _everyone(request: HttpRequest) -> bool:
    return request.GET.get("raters") == "all"
