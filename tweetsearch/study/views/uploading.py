"""A draft's own systems: the queries go out with their matches, and the lists come back."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from tweetsearch.downloads import download
from tweetsearch.search.ownsystems.files import quoted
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
    study = get_object_or_404(Study, pk=pk)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    if not (form := SystemForm(study, *sent)).is_valid() and not study.launched_at:
        return render(request, "study/own_system.html", {"study": study, "form": form})
    with transaction.atomic():
        study = study.locked()
        if study.launched_at:
            messages.error(request, "A study cannot be changed once it is launched.")
            return redirect(study)
        if (name := form.save(study.uploads)) not in study.systems:
            setattr(study, Role(form.cleaned_data["role"]).name.lower(), name)
            study.save(update_fields=["system", "baseline"])
        freezing.start(study, launch=False)
    if unused := form.system.unused(study.queries.splitlines()):
        messages.warning(request, f"Not used, as the study has no such query: {quoted(unused)}.")
    return redirect(study)
