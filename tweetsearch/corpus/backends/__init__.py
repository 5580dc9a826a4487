"""The search index, locks and bulk writes, each in SQLite's way and in PostgreSQL's."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Protocol

from django.db import connection
from django.db.models import Model, Q
from django.db.models.expressions import RawSQL

from tweetsearch.corpus.backends import postgresql, sqlite
from tweetsearch.corpus.finding.conditions import Condition


class Backend(Protocol):
    def index_filter(self, condition: Condition) -> Q:
        """The tweets that meet a condition which `is_indexed`."""

    def index_finds_more_than(self, condition: Condition, limit: int) -> bool:
        """Whether it may find more tweets than that in all collections. It stops at the limit."""

    def id_filter(self, ids: list[int]) -> Q:
        """The rows with these primary keys, of which there may be millions."""

    def texts(self, values: Iterable[str]) -> RawSQL:
        """Strings as a column named `value`, in one parameter."""

    def moment(self, value: datetime) -> object:
        """A time as `insert` takes it."""

    def pacing(self) -> AbstractContextManager[None]:
        """Around each transaction of long work, so that a vote never waits for all of them."""

    def lock(self, name: str) -> None:
        """Hold a lock of this name until the transaction ends."""

    def reserve_ids(self, model: type[Model], count: int) -> Sequence[int]:
        """Primary keys for rows that this transaction will insert."""

    def insert(self, model: type[Model], columns: Sequence[str], rows: Sequence[Any]) -> None:
        """Insert rows, far faster than `bulk_create`."""

    def write_tweets(
        self, columns: Sequence[str], rows: Sequence[Any], tokens: Sequence[str]
    ) -> None:
        """Insert tweets, whose first column is the id, and index their tokens."""

    def delete_tweets(self, ids: Sequence[int]) -> None:
        """Delete tweets and their tokens. References are checked only at the commit."""


def backend() -> Backend:
    return postgresql if connection.vendor == "postgresql" else sqlite


def keyed(model: type[Model], column: str, keys: Iterable[str], collection_id: int) -> Q:
    """A collection's rows with these keys, by one probe of the index for each.

    Left to choose, PostgreSQL takes a new collection for empty and compares every key with every
    row. The `+ 0` keeps it from the index that starts with the collection.
    """
    listed = backend().texts(keys)
    probe = f'SELECT id FROM {model._meta.db_table} WHERE "{column}" = wanted.value'
    sql = f"SELECT ({probe} AND collection_id + 0 = %s) FROM ({listed.sql}) AS wanted"
    return Q(pk__in=RawSQL(sql, [collection_id, *listed.params]))


def update(model: type[Model], columns: Sequence[str], rows: Sequence[Any]) -> None:
    """Set columns, far faster than `bulk_update`. Each row ends with its primary key."""
    assignments = ", ".join(f'"{column}" = %s' for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows)
