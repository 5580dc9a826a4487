"""Send someone to sign in, and then back to where they were."""

from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

JUST_SIGNED_IN = "just_signed_in"


def sign_in_first(request: HttpRequest) -> HttpResponse:
    """What a form or a script asked for is not a page, so they return to the page that it is on."""
    from_script, from_form = "HX-Request" in request.headers, request.method == "POST"
    page, referer = request.get_full_path(), request.headers.get("Referer", "")
    if (from_form or from_script) and url_has_allowed_host_and_scheme(referer, request.get_host()):
        page = urlsplit(referer)._replace(scheme="", netloc="").geturl()
    if from_form:
        messages.warning(request, "You were not signed in, so nothing was saved.")
    response = redirect_to_login(page)
    return HttpResponseClientRedirect(response.url) if from_script else response


def note_sign_in(request: HttpRequest) -> None:
    request.session[JUST_SIGNED_IN] = True


class ReturnToFormMiddleware:
    """A sign-in may still lead to an address that only takes forms. Go to the page above it.

    Not every browser says which page it came from, and a refused form is shown at such an address.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        refused = request.method == "GET" and response.status_code == 405
        if refused and request.session.pop(JUST_SIGNED_IN, False):
            above = map(str, PurePosixPath(request.path).parents)
            return HttpResponseRedirect(escape_uri_path(next(filter(is_valid_path, above))))
        return response
