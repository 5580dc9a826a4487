"""Who may do what. Anyone signed in reads every collection; only staff change anything."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from tweetsearch.staff.returning import sign_in_first

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponseBase]


def staff_required(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return sign_in_first(request)
        if not request.user.is_staff:
            raise PermissionDenied("This page is for staff.")
        return view(request, *args, **kwargs)

    return guarded


def setup_token() -> str | None:
    """The secret in the link that creates the first admin, for as long as there is none."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("tweetsearch.staff.setup", "", algorithm="sha256").hexdigest()[:32]
