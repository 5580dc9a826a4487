"""Failed sign-ins lock out the address, and the name too, but not in its owner's own browser."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

COOKIE = "signed_in_before"


def remember_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_signed_cookie(
        COOKIE,
        request.user.get_username().encode().hex(),
        max_age=timedelta(days=365),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def locked_by(request: HttpRequest, credentials: dict[str, str] | None = None) -> list[str]:
    """What django-axes counts failures by. Else a stranger could lock the admin out at will."""
    name = (credentials or {}).get("username") or ""
    known = request.get_signed_cookie(COOKIE, default=None) == name.encode().hex()
    return ["ip_address"] if known else ["ip_address", "username"]
