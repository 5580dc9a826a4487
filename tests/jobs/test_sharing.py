"""One visitor cannot take the site from the others."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client, RequestFactory

from tests.samples import collect
from tweetsearch.jobs import limits, running
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.visitors import TooMany, serving

pytestmark = pytest.mark.django_db

GREEDY, OTHER = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def _tweets(monkeypatch):
    collect(["The storm shut the pier", "The storm is over", "A storm shelter is open"])
    monkeypatch.setattr(limits, "PATIENCE", 0)
    monkeypatch.setattr(limits, "_minutes", {})


def search(address, size=1, route="/api/search"):
    """Each size is a search of its own."""
    return Client(REMOTE_ADDR=address).get(route, {"q": "storm", "size": size})


@contextmanager
def computing(*addresses):
    """For each address, another thread's request holds a CPU slot."""
    request_factory, meeting = RequestFactory(), threading.Barrier(len(addresses) + 1, timeout=60)

    def hold(address):
        request = request_factory.get("/", REMOTE_ADDR=address)
        request.user = AnonymousUser()
        with serving(request), limits.cpu_slot(), limits.cpu_slot():
            meeting.wait()
            meeting.wait()

    with ThreadPoolExecutor(len(addresses)) as threads:
        held = threads.map(hold, addresses)
        meeting.wait()
        try:
            yield
        finally:
            meeting.wait()
        list(held)


def test_a_visitor_never_has_every_cpu_slot():
    with computing(GREEDY, GREEDY):
        refused = search(GREEDY)
        assert (refused.status_code, refused["Retry-After"]) == (429, "5")
        assert "too many" in refused.json()["error"]
        assert search(OTHER).status_code == 200
    assert search(GREEDY, 2).status_code == 200


def test_when_every_cpu_slot_is_taken_cached_pages_are_still_served():
    search(OTHER, route="/search")
    with computing(GREEDY, GREEDY, "192.0.2.3"):
        assert search(OTHER, 2).status_code == 503
        assert search(OTHER, route="/search").status_code == 200


def test_a_visitor_never_has_every_request_slot(settings):
    settings.VISITOR_SEARCHES = 1
    with computing(GREEDY):
        page = search(GREEDY, route="/search")
        assert (page.status_code, page["Refresh"]) == (429, "5")
        assert search(OTHER).status_code == 200


def test_someone_signed_in_does_not_share_the_limits_of_their_address(staff_client):
    with computing("127.0.0.1", "127.0.0.1"):
        assert staff_client.get("/api/search?q=storm").status_code == 200


def test_the_rate_counts_only_searches_that_are_computed(settings):
    settings.VISITOR_RATE = 2
    assert [search(GREEDY, size).status_code for size in (1, 1, 2, 3, 1)] == [
        200,
        200,
        200,
        429,
        200,
    ]
    assert 0 < int(search(GREEDY, 3)["Retry-After"]) <= 60
    assert search(OTHER, 3).status_code == 200


def test_searches_from_many_threads_are_counted_exactly(settings):
    settings.VISITOR_RATE, settings.VISITOR_SEARCHES = 150, 16
    request = RequestFactory().get("/", REMOTE_ADDR="192.0.2.9")
    request.user = AnonymousUser()

    def is_allowed(_):
        with suppress(TooMany), serving(request), limits.request_slot():
            return True
        return False

    with ThreadPoolExecutor(16) as threads:
        assert sum(threads.map(is_allowed, range(400))) == 150


def test_large_searches_are_limited_and_others_go_first(settings):
    settings.INLINE_MATCHES, settings.VISITOR_JOBS = 1, 2
    statuses = [search(GREEDY, size, "/search").status_code for size in (1, 2, 3, 1)]
    assert statuses == [202, 202, 429, 202]
    assert search(OTHER, 4, "/search").status_code == 202
    first, _, others = Job.objects.order_by("created_at")
    assert Job.objects.oldest_due() == first
    running.claim(first)
    assert Job.objects.oldest_due() == others


def test_a_download_keeps_its_slot_until_it_ends(settings):
    settings.VISITOR_DOWNLOADS = 1
    route = "/search/matches.csv"
    unread = search(GREEDY, route=route)
    assert search(GREEDY, route=route).status_code == 429
    assert search(OTHER, route=route).getvalue() == unread.getvalue()
    assert b"shelter" in search(GREEDY, route=route).getvalue()
