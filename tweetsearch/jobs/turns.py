"""Share one server process between visitors.

A request that searches or downloads first takes a *place*. There are fewer places than threads, so
votes and cached pages always find a thread. To compute, it then waits for a *turn*. Nobody can have
all the places or all the turns.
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

TURNS, TURNS_EACH = 3, 2
PATIENCE = 30
"""Seconds for which a request waits for a turn."""


class Places:
    """Room for two visitors' worth of something, by the setting that limits each."""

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


searches, downloads = Places("VISITOR_SEARCHES"), Places("VISITOR_DOWNLOADS")

_has_place, _has_turn = ContextVar("place", default=False), ContextVar("turn", default=False)
_turns = threading.Semaphore(TURNS)
_turns_of: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()


@contextmanager
def holding_a_place() -> Iterator[None]:
    """Put this around whatever may keep a request waiting for a search."""
    if _has_place.get() or not (visitor := current_visitor()):
        yield
        return
    with searches.one_for(visitor), _noting(_has_place):
        _count_against_the_rate(visitor)
        yield


@contextmanager
def taking_turns() -> Iterator[None]:
    """Put this around heavy work. Outside a request, or inside another turn, it does nothing."""
    if _has_turn.get() or not (visitor := current_visitor()):
        yield
        return
    with searches.lock:
        own = _turns_of.setdefault(visitor, threading.Semaphore(TURNS_EACH))
    with holding_a_place(), _turn(own, TooMany), _turn(_turns, Busy), _noting(_has_turn):
        yield


def free_the_connection() -> None:
    """A request that is about to wait lets others use its connection to the database."""
    if _has_place.get() and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _turn(turns: threading.Semaphore, refusal: type[Busy]) -> Iterator[None]:
    if not turns.acquire(blocking=False):
        free_the_connection()
        if not turns.acquire(timeout=PATIENCE):
            raise refusal
    try:
        yield
    finally:
        turns.release()


@contextmanager
def _noting(flag: ContextVar[bool]) -> Iterator[None]:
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
