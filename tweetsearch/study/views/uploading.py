"""A draft's own systems: the queries go out with their matches, and the lists come back."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tweetsearch.downloads import download
from tweetsearch.staff.access import staff_required
from tweetsearch.study import freezing, ownlists
from tweetsearch.study.forms import SystemForm
from tweetsearch.study.models import Role, Study
from tweetsearch.study.views.entering import get_or_post


@staff_required
@require_safe
def queries(request: HttpRequest, pk: int) -> HttpResponseBase:
    study = get_object_or_404(Study, pk=pk)
    if not study.collection:
        raise Http404
    lines = ownlists.query_lines(study, study.collection)
    return download(f"study-{pk}-queries.jsonl", lines, "application/jsonl")


@staff_required
@get_or_post
def add_system(request: HttpRequest, pk: int) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    study = get_object_or_404(Study, pk=pk)
    form = SystemForm(study, *sent)
    form.full_clean()  # A large file is read before the study is locked.
    with transaction.atomic():
        study = study.locked()
        if study.launched_at:
            messages.error(request, "A study cannot be changed once it is launched.")
        elif form.is_valid() and form.fits(study):
            role = Role(form.cleaned_data["role"]).name.lower()
            setattr(study, role, form.save(study.uploads))
            study.save(update_fields=[role])
            freezing.start(study, launch=False)
        else:
            return render(request, "study/own_system.html", {"study": study, "form": form})
    return redirect(study)
