"""Links that are handed to people, who may open them on another machine."""

from django.conf import settings
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    """The public address if there is one, which staff may not be using themselves."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
