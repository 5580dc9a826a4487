"""Compute something about a search's matches, and keep it for whoever asks next.

Small work is a plain call, which never waits for a writer. Large work is a job, whose key is the
cache key, so that it is done once however many processes ask.
"""

import pickle
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta
from functools import update_wrapper
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from tweetsearch.corpus import cache
from tweetsearch.corpus.finding.filters import may_match_more_than
from tweetsearch.jobs import queue
from tweetsearch.jobs.limits import cpu_slot, request_slot
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Run
from tweetsearch.search.searches import Search

T = TypeVar("T")

RETRY_AFTER = timedelta(seconds=30)

_run: ContextVar[Run | None] = ContextVar("run", default=None)
_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_locks_lock = threading.Lock()


class Pending(Exception):
    """The result is not ready: this job is computing it."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Failed(Exception):
    """The job failed. The message says why."""


class Computed(Generic[T]):
    """A module-level function of a search, with its results cached.

    Further arguments are JSON values, or other searches of the same collections. The result is
    pickled. Whatever the function itself asks for is computed in the same CPU slot or job.
    """

    def __init__(self, work: Callable[..., T], *, by_method: bool) -> None:
        self.work, self.name = work, f"{work.__module__}.{work.__name__}"
        self.by_method = by_method
        update_wrapper(self, work)

    def __call__(self, search: Search, *arguments: Any) -> T:
        given = search if self.by_method else search.without_method(), *arguments
        key = self._key(given)
        if (found := self._cached(key)) is not None:
            return found
        if search.patient:
            return self._compute(key, given)
        with request_slot(), key_lock(key):
            if (found := self._cached(key)) is not None:
                return found
            with cpu_slot():
                if not any(_is_large(each) for each in given if isinstance(each, Search)):
                    return self._compute(key, given)
        raise Pending(self._job(key, given))

    def if_cached(self, search: Search) -> T | None:
        return self._cached(self._key((search if self.by_method else search.without_method(),)))

    def _compute(self, key: str, given: tuple[Any, ...]) -> T:
        patient = (
            replace(each, patient=True) if isinstance(each, Search) else each for each in given
        )
        result = self.work(*patient)
        cache.offer(key, pickle.dumps(result))
        return result

    def _job(self, key: str, given: tuple[Any, ...]) -> Job:
        # Those who poll for a result must see its failure, not start it again for ever.
        recent = Job.objects.filter(key=key, finished_at__gt=timezone.now() - RETRY_AFTER)
        if failed := recent.filter(state=Job.State.FAILED).first():
            raise Failed(failed.error)
        sent = [{"search": x.as_json()} if isinstance(x, Search) else {"value": x} for x in given]
        arguments = {"name": self.name, "key": key, "given": sent}
        title, lane = "Reading the matches", Job.Lane.INTERACTIVE
        return queue.submit(compute_and_store, arguments, title=title, key=key, lane=lane)

    def _key(self, given: tuple[Any, ...]) -> str:
        parts = (each.identity if isinstance(each, Search) else each for each in given)
        return cache.make_key(given[0].collections, self.name, *parts)

    def _cached(self, key: str) -> T | None:
        value = cache.get(key)
        return None if value is None else pickle.loads(value)


def computed(work: Callable[..., T]) -> Computed[T]:
    """Decorate `work(search, *arguments)`. Calling it may raise `Pending`, `Failed` or `Busy`."""
    return Computed(work, by_method=True)


def computed_for_any_method(work: Callable[..., T]) -> Computed[T]:
    """As `computed`, for work that depends on the matches alone, and not on how picks are made."""
    return Computed(work, by_method=False)


def waiting_for_workers(answer: Callable[[], T], seconds: float) -> T:
    """Wait for the jobs that `answer` needs. After so many seconds, `Pending` is raised."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return answer()
        except Pending as pending:
            if (left := deadline - time.monotonic()) <= 0:
                raise
            queue.wait(pending.job, left)


def progress(done: int, total: int, note: str) -> None:
    """Move the progress bar, if this is a job."""
    if run := _run.get():
        run.progress(done, total, note)


def compute_and_store(run: Run, name: str, key: str, given: list[dict[str, Any]]) -> None:
    """The job's handler."""
    arguments = [Search.from_json(x["search"]) if "search" in x else x["value"] for x in given]
    token = _run.set(run)
    try:
        if not cache.is_stored(key):  # An earlier job may have ended since the caller looked.
            cache.put(key, pickle.dumps(import_string(name).work(*arguments)))
    finally:
        _run.reset(token)


def key_lock(key: str) -> threading.Lock:
    """Identical requests to one process wait for the first, and then find its result."""
    with _locks_lock:
        return _locks.setdefault(key, threading.Lock())


def _is_large(search: Search) -> bool:
    # Time grows with the matches, the steps to them, and the picks once there are hundreds.
    rounds = 1 + len(search.within) + search.summaries_before
    picks = search.summary_size(settings.INLINE_MATCHES)
    limit: int = settings.INLINE_MATCHES // (rounds * max(1, picks // 100))
    while search.within:
        search = search.earlier()
    stored = sum(collection.size for collection in search.collections)
    may_be = stored > limit and may_match_more_than(search.condition, limit)
    return may_be and search.tweets()[limit:].exists()
