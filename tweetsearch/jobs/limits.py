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
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection

from tweetsearch.jobs.visitors import Busy, TooMany, current_visitor

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

CPU_SLOTS, CPU_SLOTS_EACH = 3, 2
PATIENCE = 30
"""Seconds for which a request waits for a CPU slot."""


class RequestSlots:
    """A setting says how many one visitor may have. There are twice as many in all."""

    def __init__(self, setting: str) -> None:
        self.setting, self.taken, self.lock = setting, Counter[str](), threading.Lock()

    @property
    def each(self) -> int:
        return int(getattr(settings, self.setting))

    @property
    def total(self) -> int:
        return 2 * self.each

    @contextmanager
    def one_for(self, visitor: str) -> Iterator[None]:
        with self.lock:
            if self.taken[visitor] >= self.each:
                raise TooMany
            if self.taken.total() >= self.total:
                raise Busy
            self.taken[visitor] += 1
        try:
            yield
        finally:
            with self.lock:
                self.taken -= Counter([visitor])


searches, downloads = RequestSlots("VISITOR_SEARCHES"), RequestSlots("VISITOR_DOWNLOADS")

_has_request_slot = ContextVar("has_request_slot", default=False)
_has_cpu_slot = ContextVar("has_cpu_slot", default=False)
_cpu_slots = threading.Semaphore(CPU_SLOTS)
_cpu_slots_of: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


@contextmanager
def request_slot() -> Iterator[None]:
    """Put this around whatever may keep a request waiting for a search."""
    if _has_request_slot.get() or not (visitor := current_visitor()):
        yield
        return
    with searches.one_for(visitor), _setting(_has_request_slot):
        _count_against_the_rate(visitor)
        yield


@contextmanager
def cpu_slot() -> Iterator[None]:
    """Put this around heavy work. Outside a request, or inside another, it does nothing."""
    if _has_cpu_slot.get() or not (visitor := current_visitor()):
        yield
        return
    with searches.lock:
        own = _cpu_slots_of.setdefault(visitor, threading.Semaphore(CPU_SLOTS_EACH))
    with (
        request_slot(),
        _held(own, TooMany),
        _held(_cpu_slots, Busy),
        _setting(_has_cpu_slot),
    ):
        yield


def free_the_connection() -> None:
    """A request that is about to wait lets others use its connection to the database."""
    if _has_request_slot.get() and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _held(slots: threading.Semaphore, refusal: type[Busy]) -> Iterator[None]:
    if not slots.acquire(blocking=False):
        free_the_connection()
        if not slots.acquire(timeout=PATIENCE):
            raise refusal
    try:
        yield
    finally:
        slots.release()


@contextmanager
def _setting(flag: ContextVar[bool]) -> Iterator[None]:
    token = flag.set(True)
    try:
        yield
    finally:
        flag.reset(token)


def _count_against_the_rate(visitor: str) -> None:
    from limits import RateLimitItemPerMinute  # Slow to import, and no command needs it.

    rate = RateLimitItemPerMinute(settings.VISITOR_RATE)
    if not _limiter().hit(rate, visitor):
        reset = _limiter().get_window_stats(rate, visitor).reset_time
        raise TooMany(retry_after=max(1, math.ceil(reset - time.time())))


@cache
def _limiter() -> "RateLimiter":
    from limits import storage, strategies

    return strategies.FixedWindowRateLimiter(storage.MemoryStorage())
