"""A cache that all processes share, bounded in bytes. The oldest entries go first."""

import hashlib

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db import DatabaseError, transaction

from tweetsearch import __version__
from tweetsearch.corpus.backends.impatience import atomic_without_waiting
from tweetsearch.corpus.indexing.analysis import ANALYSIS
from tweetsearch.corpus.models import CacheEntry, Collection

MAX_ENTRIES = 2000

_unsaved = LocMemCache("unsaved", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 24}})
"""What the database could not take. It serves the other requests of the same page."""


def make_key(collections: list[Collection], *parts: object) -> str:
    """A key that changes with the release and with the collections searched, or their contents."""
    stamps = sorted(
        (collection.stamp, collection.created_at.timestamp()) for collection in collections
    )
    return hashlib.sha256(repr((__version__, ANALYSIS, stamps, parts)).encode()).hexdigest()


def get(key: str) -> bytes | None:
    found = CacheEntry.objects.filter(key=key).values_list("value", flat=True).first()
    return _unsaved.get(key) if found is None else bytes(found)


def is_stored(key: str) -> bool:
    """Whether every process can get it."""
    return CacheEntry.objects.filter(key=key).exists()


def offer(key: str, value: bytes) -> None:
    """Keep a value if that can be done at once: never wait for a writer, or fail on a full disk."""
    try:
        with atomic_without_waiting():
            put(key, value)
    except DatabaseError:
        _unsaved.set(key, value)


@transaction.atomic
def put(key: str, value: bytes) -> None:
    """A value stays even if it alone passes the bound."""
    entry = CacheEntry(key=key, value=value, size=len(value))
    CacheEntry.objects.bulk_create([entry], ignore_conflicts=True)
    room = settings.CACHE_BYTES - entry.size
    older = CacheEntry.objects.exclude(key=key).order_by("-pk")
    for count, (pk, size) in enumerate(older.values_list("pk", "size"), 2):
        room -= size
        if room < 0 or count > MAX_ENTRIES:
            older.filter(pk__lte=pk).delete()
            break
