import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from tests.samples import collect, run_jobs, tweet
from tweetsearch.corpus import cache
from tweetsearch.corpus.finding import recent
from tweetsearch.corpus.finding.filters import may_match_more_than
from tweetsearch.corpus.models import CacheEntry, Collection, Load
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.storing import store
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.search import matching
from tweetsearch.search.picks import summaries
from tweetsearch.search.queries.query import parse


@pytest.fixture
def rankings(monkeypatch):
    """Counts the summarizer's runs."""
    calls, rank = [], matching.Ranking
    monkeypatch.setattr(matching, "Ranking", lambda *given: calls.append(1) or rank(*given))
    return calls


def test_a_repeat_the_next_page_and_neighbours_compute_nothing(coast, client, monkeypatch):
    client.get("/search?q=storm")
    monkeypatch.setattr(matching, "pile_of", None)
    monkeypatch.setattr(summaries, "pile_of", None)
    for address in ("/search?q=STORM", "/search?q=storm&page=2", "/search/similar?q=storm&id=t1"):
        assert client.get(address).status_code == 200
    assert not Job.objects.exists()


def test_every_view_of_a_search_is_of_one_pile(town, client, api, monkeypatch):
    fetched, fetch = [], matching.fetch_pile
    monkeypatch.setattr(matching, "fetch_pile", lambda *given: fetched.append(1) or fetch(*given))
    for path in ("", "/themes", "/facets", "/later", "/similar"):
        given = {"q": "storm", "method": "paper", "picks": "0", "id": "t61"}
        assert client.get(f"/search{path}", given).status_code == 200
    assert api("story", q="storm")["matches"] == api("search", q="storm")["matches"]
    assert len(fetched) == 1


def test_a_process_keeps_few_piles(coast, api, settings):
    for query in ("storm", "bridge", "power", "walrus", "gym", "town"):
        api("search", q=query)
    assert len(recent._piles) == recent.MAX_PILES
    settings.INLINE_MATCHES = 1
    api("search", q="slipway")
    assert len(recent._piles) == 2


def test_a_job_stores_a_result_that_only_its_own_process_has(coast, api, settings):
    settings.INLINE_MATCHES = 1
    api("search", 202, q="storm")
    key = Job.objects.get().key
    cache._unsaved.set(key, b"what the database could not take")
    run_jobs()
    assert CacheEntry.objects.filter(key=key).exists()


@pytest.mark.django_db(transaction=True)
def test_a_small_search_does_not_wait_for_a_writer(coast, api, rankings):
    locked, answered = threading.Event(), threading.Event()

    def write():
        with transaction.atomic(), connection.cursor() as cursor:  # On SQLite, that is the lock.
            if connection.vendor == "postgresql":
                cursor.execute("LOCK corpus_cacheentry, jobs_job IN EXCLUSIVE MODE")
            locked.set()
            outlasted = answered.wait(20)
        connection.close()
        return outlasted

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write)
        locked.wait()
        assert [api("search", q="storm")["matches"] for _ in range(2)] == [12, 12]
        answered.set()
        assert writer.result()
    assert (len(rankings), CacheEntry.objects.count()) == (1, 0)


@pytest.mark.django_db(transaction=True)
def test_a_search_is_answered_when_nothing_can_be_written(coast, client):
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute(
            "PRAGMA query_only = 1" if sqlite else "SET default_transaction_read_only = on"
        )
    try:
        for address in ("/", "/search?q=storm&rest=1", "/search/facets?q=storm"):
            assert client.get(address).status_code == 200
    finally:
        connection.close()
    assert not CacheEntry.objects.exists()


def test_many_summaries_in_turn_take_one_job(coast, api, settings):
    settings.INLINE_MATCHES = 1
    api("search", 202, size=1, rest=20)
    run_jobs()
    assert api("search", size=1, rest=20)["matches"] == 0
    assert Job.objects.count() == 1


def test_never_stale_after_an_import_or_a_removal(coast, api):
    assert api("search", q="storm")["matches"] == 12
    collect([tweet(50, "The storm has passed")])
    assert api("search", q="storm")["matches"] == 13
    removal.remove_tweet("t1")
    assert api("search", q="storm")["matches"] == 9


def test_never_stale_after_an_import_that_was_killed(coast, api, client):
    load = Load.objects.create(collection=coast)
    store.save(load, store.Batch([tweet(50, "The storm is passing")]))
    assert api("search", q="storm")["matches"] == 13
    store.save(load, store.Batch([tweet(51, "The storm has passed")]))
    assert "still being loaded" in client.get("/search?q=storm").text
    Collection.objects.update(loading_until=timezone.now() - timedelta(seconds=1))
    assert api("search", q="storm")["matches"] == 14


@pytest.mark.django_db(transaction=True)
def test_ten_identical_searches_at_once_compute_once(coast, rankings):
    together = threading.Barrier(10)

    def search(_):
        together.wait()
        try:
            return Client().get("/api/search?q=storm").json()["matches"]
        finally:
            connection.close()

    with ThreadPoolExecutor(10) as pool:
        assert list(pool.map(search, range(10))) == [12] * 10
    assert len(rankings) == 1


def test_many_matches_become_a_job_and_the_page_fills_in(coast, client, api, settings, rankings):
    settings.INLINE_MATCHES = 11
    assert api("search", q="bridge")["matches"] == 6
    waiting = client.get("/search?q=storm")
    assert (waiting.status_code, len(rankings)) == (202, 1)
    assert api("search", 202, q="storm") == {"done": 0, "total": 0, "note": ""}
    run_jobs()
    assert client.get(f"/jobs/{waiting.context['job'].pk}")["HX-Refresh"] == "true"
    assert api("search", q="storm")["matches"] == 12
    assert len(rankings) == 2


@pytest.mark.parametrize(("limit", "expected"), [(11, True), (12, False)])
def test_the_index_tells_on_which_side_of_a_limit_a_search_is(coast, limit, expected):
    assert may_match_more_than(parse("storm"), limit) is expected


def test_a_failed_job_is_shown_and_not_started_again_at_once(coast, api, settings, monkeypatch):
    settings.INLINE_MATCHES = 1
    monkeypatch.setattr(matching, "Ranking", None)
    api("search", 202, q="storm")
    run_jobs()
    assert "server log" in api("search", 503, q="storm")["error"]


def test_a_full_queue_says_so(coast, client, api, settings, monkeypatch):
    settings.INLINE_MATCHES = 1
    monkeypatch.setitem(queue.MAX_UNFINISHED, Job.Lane.INTERACTIVE, 1)
    api("search", 202, q="storm")
    assert "busy" in api("search", 503, q="bridge")["error"]
    page = client.get("/search?q=bridge")
    assert (page.status_code, page["Retry-After"]) == (503, "5")
