from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from tweetsearch.jobs.queue import Busy


class BusyMiddleware(MiddlewareMixin):
    """Say so when any page finds the job queue full."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Busy):
            return None
        response = render(request, "jobs/busy.html", {"message": error}, status=503)
        response["Retry-After"] = "5"
        return response
