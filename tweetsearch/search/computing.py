"""Compute something about a search's matches once, however many ask, and keep it in the cache."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from tweetsearch.corpus import cache
from tweetsearch.corpus.conditions import may_match_more_than
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Run
from tweetsearch.search.searches import Search

Work = Callable[..., dict[str, bytes]]
"""A module-level function `work(run, search, *arguments)` that returns named parts."""

PATIENCE = 15
"""Seconds for which a request waits for its turn, or for someone else's result."""
RETRY_AFTER = timedelta(seconds=30)
_turns = threading.BoundedSemaphore(2)


class Pending(Exception):
    """The result is not ready: this job is computing it."""

    def __init__(self, job: Job) -> None:
        self.job = job


class Failed(Exception):
    """The job failed. The message says why."""


def computed(work: Work, part: str, search: Search, *arguments: Any) -> bytes:
    key = _key(work, search, arguments)
    while (value := cache.get(f"{key}:{part}")) is None:
        job = _recent_failure(key) or _start(work, key, part, search, arguments)
        queue.wait(job, PATIENCE)
        if job.state == Job.State.FAILED:
            raise Failed(job.error)
        if not job.finished and not search.patient:
            raise Pending(job)
    return value


def if_cached(work: Work, part: str, search: Search) -> bytes | None:
    return cache.get(f"{_key(work, search, ())}:{part}")


@contextmanager
def taking_turns() -> Iterator[None]:
    """Bound the heavy work that one web process does at a time."""
    if not _turns.acquire(timeout=PATIENCE):
        raise queue.Busy
    try:
        yield
    finally:
        _turns.release()


def compute(
    run: Run, work: str, key: str, part: str, search: dict[str, Any], arguments: list[Any]
) -> None:
    """The job's handler."""
    if cache.get(f"{key}:{part}") is None:  # An earlier job may have ended since the caller looked.
        parts = import_string(work)(run, Search.from_json(search), *arguments)
        cache.put({f"{key}:{name}": value for name, value in parts.items()})


def _recent_failure(key: str) -> Job | None:
    """Those who poll for a result must see its failure, not start it again for ever."""
    since = timezone.now() - RETRY_AFTER
    return Job.objects.filter(key=key, state=Job.State.FAILED, finished_at__gt=since).first()


def _start(work: Work, key: str, part: str, search: Search, arguments: tuple[Any, ...]) -> Job:
    job = {
        "work": _name(work),
        "key": key,
        "part": part,
        "search": search.as_json(),
        "arguments": arguments,
    }
    title, lane = "Reading the matches", Job.Lane.INTERACTIVE
    if not search.patient and _is_large(search):
        raise Pending(queue.submit(compute, job, title=title, key=key, lane=lane))
    with nullcontext() if search.patient else taking_turns():
        return queue.run_here(compute, job, title=title, key=key, lane=lane)


def _is_large(search: Search) -> bool:
    # Time grows with the matches, and with the picks once there are hundreds.
    picks = search.summary_size(settings.INLINE_MATCHES)
    limit: int = settings.INLINE_MATCHES // max(1, picks // 100)
    stored = sum(collection.size for collection in search.collections)
    may_be = stored > limit and may_match_more_than(search.condition, limit)
    return may_be and search.tweets()[limit:].exists()


def _key(work: Work, search: Search, arguments: tuple[Any, ...]) -> str:
    return cache.make_key(search.collections, _name(work), search.identity, arguments)


def _name(work: Work) -> str:
    return f"{work.__module__}.{work.__name__}"
