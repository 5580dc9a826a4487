from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from tweetsearch.jobs.models import Job


@require_safe
@never_cache
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """The progress bar, which polls for itself and reloads its page when the job ends."""
    job = get_object_or_404(Job, pk=job_id)
    if job.finished:
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"job": job})
