"""Whose request this thread is serving, and the refusals for when they ask too much."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)


class Busy(Exception):
    status = 503
    message = "The site is busy with other work. Try again in a moment."

    def __init__(self, retry_after: int = 5) -> None:
        super().__init__(self.message)
        self.retry_after = retry_after


class TooMany(Busy):
    status = 429
    message = (
        "You, or others at your address, have too many searches or downloads under way. "
        "Try again in a moment."
    )


@contextmanager
def serving(request: HttpRequest) -> Iterator[None]:
    token = _request.set(request)
    try:
        yield
    finally:
        _request.reset(token)


def current_visitor() -> str:
    """A pseudonym for the signed-in user, or else the address. Commands and workers have none."""
    if not (request := _request.get()):
        return ""
    who = request.user.pk or request.META["REMOTE_ADDR"]
    return salted_hmac("tweetsearch.jobs.visitor", str(who), algorithm="sha256").hexdigest()[:16]
