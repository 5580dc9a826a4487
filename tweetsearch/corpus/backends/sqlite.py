"""SQLite: the tokens are in an FTS5 table whose rowid is the tweet's id."""

import json
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Model, Q
from django.db.models.expressions import RawSQL

from tweetsearch.corpus.finding.conditions import Condition, Phrase, written

ROWS_PER_STATEMENT = 100
MIN_PAUSE = 0.02

_long_work = threading.RLock()
_next_start = 0.0


def index_filter(condition: Condition) -> Q:
    sql = "SELECT rowid FROM corpus_index WHERE corpus_index MATCH %s"
    return Q(pk__in=RawSQL(sql, [_query(condition)]))


def index_finds_more_than(condition: Condition, limit: int) -> bool:
    with connection.cursor() as cursor:
        sql = "SELECT 1 FROM corpus_index WHERE corpus_index MATCH %s LIMIT 1 OFFSET %s"
        cursor.execute(sql, [_query(condition), limit])
        return cursor.fetchone() is not None


def id_filter(ids: list[int]) -> Q:
    return Q(pk__in=RawSQL("SELECT value FROM json_each(%s)", [json.dumps(ids)]))


def texts(values: Iterable[str]) -> RawSQL:
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(values))])


def moment(value: datetime) -> object:
    value = value.astimezone(UTC)
    return f"{value.date()} {value.time()}"  # As Django writes it, in half the time.


@contextmanager
def pacing() -> Iterator[None]:
    """Leave the one write lock free a quarter of the time: those who want it poll, not queue."""
    global _next_start
    if connection.in_atomic_block:  # The lock is held already, and waiting would only keep it.
        yield
        return
    with _long_work:
        time.sleep(max(0, _next_start - time.monotonic()))
        start = time.monotonic()
        try:
            yield
        finally:
            _next_start = (now := time.monotonic()) + max(MIN_PAUSE, min(1, (now - start) / 3))


def lock(name: str) -> None:
    """The transaction holds the one write lock already."""


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    # The transaction holds the one write lock, so nobody else can take these.
    with connection.cursor() as cursor:
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        (last,) = cursor.fetchone() or (0,)
    return range(last + 1, last + 1 + count)


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any]) -> None:
    _insert(model._meta.db_table, columns, rows)


def write_tweets(columns: Sequence[str], rows: Sequence[Any], tokens: Sequence[str]) -> None:
    _insert("corpus_tweet", columns, rows)
    # FTS5 flushes whenever a rowid is lower than the last, so give them in order.
    documents = sorted((row[0], found) for row, found in zip(rows, tokens, strict=True) if found)
    # It also flushes before a statement with several rows, so these go one by one.
    with connection.wrap_database_errors:
        sql = "INSERT INTO corpus_index (rowid, tokens) VALUES (?, ?)"
        connection.connection.executemany(sql, documents)


def delete_tweets(ids: Sequence[int]) -> None:
    with connection.cursor() as cursor:
        for table in ("corpus_index", "corpus_tweet"):
            sql = f"DELETE FROM {table} WHERE rowid IN (SELECT value FROM json_each(%s))"
            cursor.execute(sql, [json.dumps(list(ids))])


def _query(condition: Condition) -> str:
    return written(condition, _phrase, " AND ", " OR ", " NOT ")


def _phrase(phrase: Phrase) -> str:
    quoted = " ".join(phrase.tokens).replace('"', '""')
    return f'"{quoted}"*' if phrase.prefix else f'"{quoted}"'


def _insert(table: str, columns: Sequence[str], rows: Sequence[Any]) -> None:
    names = ", ".join(f'"{column}"' for column in columns)
    one_row = f"({', '.join('?' * len(columns))})"
    # OR FAIL spares each statement a journal of its own; the transaction rolls back anyway.
    with connection.wrap_database_errors:
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            some = rows[start : start + ROWS_PER_STATEMENT]
            sql = f"INSERT OR FAIL INTO {table} ({names}) VALUES {', '.join([one_row] * len(some))}"
            connection.connection.execute(sql, list(chain.from_iterable(some)))
