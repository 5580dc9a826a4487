"""Limit how much of one server process a visitor can use.

A request that searches or downloads takes a *request slot*, or is refused. There are fewer of these
than threads, so votes and cached pages always find a thread. To compute, it then waits for a *CPU
slot*. No visitor can have all the slots of either kind.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import connection

from tweetsearch.jobs.visitors import Busy, TooMany, current_visitor

CPU_SLOTS, CPU_SLOTS_EACH = 3, 2
PATIENCE = 30
"""Seconds for which a request waits for a CPU slot."""

_held: ContextVar[tuple[str, ...]] = ContextVar("held", default=())
"""The kinds of slot that this thread's request has."""
_taken: dict[str, Counter[str]] = {kind: Counter() for kind in ("search", "download", "cpu")}
_minutes: dict[str, tuple[float, int]] = {}
"""For each visitor, when their minute ends, and how many searches it has had."""
_changed = threading.Condition()


def request_slots() -> int:
    """How many there are in all: enough for two visitors at their limits."""
    return int(2 * (settings.VISITOR_SEARCHES + settings.VISITOR_DOWNLOADS))


def download_slot() -> AbstractContextManager[None]:
    return _slot("download", settings.VISITOR_DOWNLOADS, 2 * settings.VISITOR_DOWNLOADS)


@contextmanager
def request_slot() -> Iterator[None]:
    """Put this around whatever may keep a request waiting for a search."""
    if "search" in _held.get() or not (visitor := current_visitor()):
        yield
        return
    with _slot("search", settings.VISITOR_SEARCHES, 2 * settings.VISITOR_SEARCHES), _has("search"):
        _count_against_the_rate(visitor)
        yield


@contextmanager
def cpu_slot() -> Iterator[None]:
    """Put this around heavy work. Outside a request, or inside another, it does nothing."""
    if "cpu" in _held.get() or not current_visitor():
        yield
        return
    with request_slot(), _slot("cpu", CPU_SLOTS_EACH, CPU_SLOTS, PATIENCE), _has("cpu"):
        yield


def free_the_connection() -> None:
    """A request that is about to wait lets others use its connection to the database."""
    if _held.get() and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _slot(kind: str, each: int, total: int, patience: float = 0) -> Iterator[None]:
    visitor, taken = current_visitor(), _taken[kind]

    def is_free() -> bool:
        return taken[visitor] < each and taken.total() < total

    with _changed:
        if not is_free():
            free_the_connection()
        if not _changed.wait_for(is_free, patience):
            raise TooMany if taken[visitor] >= each else Busy
        taken[visitor] += 1
    try:
        yield
    finally:
        with _changed:
            taken -= Counter([visitor])
            _changed.notify_all()


@contextmanager
def _has(kind: str) -> Iterator[None]:
    token = _held.set((*_held.get(), kind))
    try:
        yield
    finally:
        _held.reset(token)


def _count_against_the_rate(visitor: str) -> None:
    """A visitor's minute starts with their first search in it."""
    with _changed:
        now = time.monotonic()
        for ended in [each for each, (end, _) in _minutes.items() if end <= now]:
            del _minutes[ended]
        end, count = _minutes.get(visitor, (now + 60, 0))
        if count >= settings.VISITOR_RATE:
            raise TooMany(retry_after=math.ceil(end - now))
        _minutes[visitor] = end, count + 1
