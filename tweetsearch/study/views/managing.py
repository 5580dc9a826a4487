"""The researcher's pages after launch: links, progress, exclusions, closing and deleting."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tweetsearch.downloads import csv_download
from tweetsearch.links import site_address
from tweetsearch.staff.access import staff_required
from tweetsearch.study import exports, freezing, rating
from tweetsearch.study.forms import InvitationForm
from tweetsearch.study.models import MAX_RATERS, Rater, Study
from tweetsearch.study.roster import roster
from tweetsearch.study.views.drafting import preview
from tweetsearch.study.views.entering import get_or_post
from tweetsearch.submissions import new_key, submission_token


@staff_required
@require_safe
@never_cache
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    # One query, or a launch that ended between two would look like a finished preview.
    study = get_object_or_404(Study.objects.select_related("job"), pk=pk)
    if not study.launched_at:
        return preview(request, study)
    context = {
        "study": study,
        "roster": roster(study),
        "queries": study.pairs.filter(is_check=False),
        "site": site_address(request),
        "once": new_key(),
    }
    return render(request, "study/manage.html", context)


@staff_required
@require_POST
def invite(request: HttpRequest, pk: int) -> HttpResponse:
    study, form = _launched(pk), InvitationForm(request.POST)
    if not form.is_valid():
        messages.error(request, f"Ask for 1 to {MAX_RATERS:,} links.")
        return redirect(study)
    try:
        rating.invite(study, form.cleaned_data["count"], submission_token(request))
    except rating.Full as error:
        messages.error(request, str(error))
    return redirect(study)


@staff_required
@require_POST
def uninvite(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    rating.uninvite(study := _launched(pk), number)
    if study.raters.filter(number=number).exists():
        messages.error(request, "That link has been used, so it stays. You can exclude its rater.")
    return redirect(study)


@staff_required
@require_POST
def exclude(request: HttpRequest, pk: int, number: int, *, excluded: bool) -> HttpResponse:
    rater = get_object_or_404(Rater, study=pk, number=number)
    rater.excluded = excluded
    rater.save(update_fields=["excluded"])
    return redirect(rater.study)


@staff_required
@require_POST
def close(request: HttpRequest, pk: int, *, closed: bool) -> HttpResponse:
    study = _launched(pk)
    study.closed_at = (study.closed_at or timezone.now()) if closed else None
    study.save(update_fields=["closed_at"])
    return redirect(study)


@staff_required
@get_or_post
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        return render(request, "study/delete.html", {"study": get_object_or_404(Study, pk=pk)})
    with transaction.atomic():
        # After a double click, it is gone already.
        if study := Study.objects.select_for_update(no_key=True).filter(pk=pk).first():
            freezing.stop(study)
            study.delete()
            messages.success(request, f"Deleted “{study.name}”.")
    return redirect("study:index")


@staff_required
@require_safe
def raters_csv(request: HttpRequest, pk: int) -> HttpResponseBase:
    rows = exports.rater_rows(_launched(pk), site_address(request))
    return csv_download(f"study-{pk}-raters.csv", rows)


def _launched(pk: int) -> Study:
    return get_object_or_404(Study, pk=pk, launched_at__isnull=False)
