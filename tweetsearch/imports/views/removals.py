from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from tweetsearch.imports import changes
from tweetsearch.imports.forms import RemovalForm
from tweetsearch.jobs.models import Job
from tweetsearch.staff.access import staff_required


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def remove(request: HttpRequest) -> HttpResponse:
    """A GET shows what would be removed, and a POST removes it."""
    form = RemovalForm(request.POST or request.GET or None)
    if form.is_valid() and request.method == "POST":
        return redirect("imports:change", changes.submit_removal(**form.cleaned_data).pk)
    return render(request, "imports/remove.html", {"form": form})


@require_safe
@staff_required
def change(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """How a removal or a deletion is getting on."""
    job = get_object_or_404(Job, pk=job_id, handler__startswith=changes.__name__)
    return render(request, "imports/change.html", {"job": job})
