"""The researcher's pages before launch: the list of studies, the form and the preview."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from tweetsearch.corpus.models import Collection
from tweetsearch.jobs.models import Job
from tweetsearch.search.ownsystems.files import quoted
from tweetsearch.staff.access import staff_required
from tweetsearch.study import blinding, demo, freezing, stimuli
from tweetsearch.study.forms import StudyForm
from tweetsearch.study.models import Study
from tweetsearch.study.views.entering import get_or_post
from tweetsearch.submissions import submission_token

PAIRS_PER_PAGE = 10


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    started = Count("raters", filter=Q(raters__consented_at__isnull=False))
    studies = Study.objects.annotate(started=started).order_by("-pk")
    context = {"demo": demo.find(), "studies": studies if request.user.is_staff else None}
    return render(request, "study/index.html", context)


@staff_required
@get_or_post
def create(request: HttpRequest) -> HttpResponse:
    latest = Collection.objects.order_by("created_at").last()
    form = StudyForm(request.POST or None, initial={"collection": latest})
    if not form.is_valid():
        return render(request, "study/form.html", {"form": form, "has_tweets": latest})
    form.instance.token = submission_token(request)
    with suppress(IntegrityError), transaction.atomic():  # A double click has made it already.
        freezing.start(form.save(), launch=False)
    return redirect(get_object_or_404(Study, token=form.instance.token))


@staff_required
@get_or_post
@transaction.atomic
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk).locked()
    if study.launched_at:
        messages.error(request, "A study cannot be changed once it is launched.")
        return redirect(study)
    form = StudyForm(request.POST or None, instance=study)
    if not form.is_valid():
        context = {"form": form, "study": study, "has_tweets": Collection.objects.exists()}
        return render(request, "study/form.html", context)
    freezing.start(form.save(), launch=False)
    return redirect(study)


def preview(request: HttpRequest, study: Study) -> HttpResponse:
    if study.job and study.job.state != Job.State.DONE:
        return render(request, "study/preparing.html", {"study": study, "job": study.job})
    pairs = list(study.pairs.all())
    page = Paginator(pairs, PAIRS_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "study": study,
        "page": page,
        "shown": zip(page, stimuli.load(list(page)), strict=True),
        "flagged": [pair for pair in pairs if pair.warning],
        "is_faulty": any(pair.is_faulty for pair in pairs),
        "unused": [
            (name, quoted(upload["unused"]))
            for name, upload in study.provenance.get("uploads", {}).items()
            if upload.get("unused")
        ],
        "giveaways": blinding.giveaways(study),
    }
    return render(request, "study/preview.html", context)


@staff_required
@require_POST
@transaction.atomic
def freeze(request: HttpRequest, pk: int, *, launch: bool) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk).locked()
    if _is_idle_draft(study):
        freezing.start(study, launch=launch)
    return redirect(study)


@staff_required
@require_POST
@transaction.atomic
def drop_flagged(request: HttpRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study, pk=pk).locked()
    if not _is_idle_draft(study):
        return redirect(study)
    flagged = {pair.query for pair in study.pairs.all() if pair.warning}
    if kept := [query for query in study.queries.splitlines() if query not in flagged]:
        study.queries = "\n".join(kept)
        study.save(update_fields=["queries"])
        freezing.start(study, launch=False)
    else:
        messages.error(request, "That would leave no queries. Edit the study instead.")
    return redirect(study)


def _is_idle_draft(study: Study) -> bool:
    return not study.launched_at and (study.job is None or study.job.finished)
