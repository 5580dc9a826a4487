"""A set's report, and its downloads."""

import json

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tweetsearch.downloads import csv_download, download
from tweetsearch.evaluation import charts, freezing, reports, tables
from tweetsearch.evaluation.models import TopicSet
from tweetsearch.evaluation.results import MACRO, as_table
from tweetsearch.evaluation.scoring import BASELINE
from tweetsearch.staff.access import staff_required


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, set_id: int) -> HttpResponse:
    chosen = get_object_or_404(TopicSet, pk=set_id)
    job = reports.current(chosen, afresh=request.method == "POST")
    if request.method == "POST":
        return redirect(request.path)
    if not job or not job.result:
        return render(request, "evaluation/no_report.html", {"set": chosen, "job": job})
    results = job.result["results"]
    context = {
        "set": chosen,
        "job": job,
        "unscored": chosen.topics.count() - len(job.result["topics"]),
        "overlap": results[BASELINE][MACRO]["overlap"],
        "tables": tables.paper_tables(results, MACRO),
        "key": tables.key(BASELINE),
        "charts": [charts.chart(tables.varied(results, MACRO), n) for n in (1, 2)],
    }
    return render(request, "evaluation/report.html", job.result | context)


@staff_required
@require_safe
def scores(request: HttpRequest, set_id: int, form: str) -> HttpResponseBase:
    chosen = get_object_or_404(TopicSet, pk=set_id)
    job = reports.current(chosen)
    if not job or not job.result:
        return redirect("evaluation:report", set_id)
    results = {method: {chosen.name: sets[MACRO]} for method, sets in job.result["results"].items()}
    if form == "csv":
        return csv_download(_filename(chosen, "-scores.csv"), as_table(results))
    return download(_filename(chosen, "-scores.json"), [json.dumps(results)], "application/json")


@staff_required
@require_safe
def export(request: HttpRequest, set_id: int) -> HttpResponseBase:
    """Every topic, with the references that are finished, as a topic file."""
    chosen = get_object_or_404(TopicSet, pk=set_id)
    lines = (json.dumps(topic.as_json()) + "\n" for topic in freezing.topics_of(chosen))
    return download(_filename(chosen, ".jsonl"), lines, "application/jsonl")


def _filename(topic_set: TopicSet, ending: str) -> str:
    return (slugify(topic_set.name, allow_unicode=True) or "topics") + ending
