from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tweetsearch.hosting import disk
from tweetsearch.jobs.models import Job


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while the site can read and write. A wait that keeps growing means no worker is up."""
    try:
        waiting = list(Job.objects.due().values_list("created_at", flat=True))
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    longest = (timezone.now() - min(waiting)).total_seconds() if waiting else 0.0
    found = {"database": "up", "waiting_jobs": len(waiting), "longest_wait": longest}
    if disk.is_full():
        return JsonResponse(found | {"disk": "full"}, status=503)
    return JsonResponse(found)
