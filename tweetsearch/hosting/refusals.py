"""What a request gets when it cannot be served: a page, or under /api/ `{"error": ...}`."""

import sys
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from tweetsearch.hosting import disk
from tweetsearch.jobs.visitors import Busy, serving

NO_SPACE = (
    "Nothing was saved, because the server’s disk is full. Reading still works. "
    "Tell whoever runs this site, and try again once there is room."
)
NO_DATABASE = "The database is not answering, or cannot write just now. Try again in a moment."
FAULT = "The fault is ours, and the server’s log has the details. Try again in a moment."


class RefusalMiddleware:
    """Let the limits know whose request this is, and answer for them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if isinstance(request.META.get("wsgi.input"), disk.LostBody):
            return _no_space(request)
        with serving(request):
            response = self.get_response(request)
        is_json = response.get("Content-Type", "").startswith("application/json")
        if _wants_json(request) and response.status_code >= 400 and not is_json:
            response.content = JsonResponse({"error": f"{response.reason_phrase}."}).content
            response["Content-Type"] = "application/json"
            del response["Content-Length"]
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Busy):
            return None
        response = _refuse(request, error.status, "The site is busy", str(error), error.retry_after)
        if request.method == "GET":
            response["Refresh"] = error.retry_after  # A browser tries again by itself.
        return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, TooManyFilesSent):
        return defaults.bad_request(request, exception)
    message = (
        f"An upload can hold {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files. "
        "Put them in a zip, or use tweetsearch load."
    )
    return _refuse(request, 400, "Too many files", message)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OSError | OperationalError) and disk.is_to_blame(error):
        return _no_space(request)
    if isinstance(error, OperationalError | InterfaceError):
        return _refuse(request, 503, "The database is unavailable", NO_DATABASE, retry_after=5)
    return _refuse(request, 500, "Something went wrong", FAULT)


def _no_space(request: HttpRequest) -> HttpResponse:
    return _refuse(request, 503, "The disk is full", NO_SPACE, retry_after=60)


def _refuse(
    request: HttpRequest, status: int, heading: str, message: str, retry_after: int = 0
) -> HttpResponse:
    headers = {"Retry-After": retry_after} if retry_after else {}
    if _wants_json(request):
        return JsonResponse({"error": message}, status=status, headers=headers)
    # Without the request, whose user would have to come from the database.
    page = render_to_string("refusal.html", {"heading": heading, "message": message})
    return HttpResponse(page, status=status, headers=headers)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
