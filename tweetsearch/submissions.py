"""Tell a form that was sent twice, as by a double click, from a second use of it."""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def new_key() -> str:
    """For the hidden field `once` of a form that is being shown."""
    return secrets.token_hex(16)


def submission_token(request: HttpRequest) -> str:
    """A secret that is the same only if the same page sends the same values again."""
    if not request.POST.get("once"):
        return new_key()
    files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
    return derived_token(request.path, sorted(request.POST.lists()), files)


def derived_token(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]
