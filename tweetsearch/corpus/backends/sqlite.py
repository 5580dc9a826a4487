"""SQLite: the tokens are in an FTS5 table whose rowid is the tweet's id."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model, Q
from django.db.models.expressions import RawSQL

AND = " AND "
OR = " OR "
PAUSE = 0.02


def phrase(tokens: Sequence[str], prefix: bool) -> str:
    quoted = " ".join(tokens).replace('"', '""')
    return f'"{quoted}"*' if prefix else f'"{quoted}"'


def index_filter(query: str) -> Q:
    return Q(pk__in=RawSQL("SELECT rowid FROM corpus_index WHERE corpus_index MATCH %s", [query]))


def id_filter(ids: list[int]) -> Q:
    return Q(pk__in=RawSQL("SELECT value FROM json_each(%s)", [json.dumps(ids)]))


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    # The transaction holds the one write lock, so nobody else can take these.
    with connection.cursor() as cursor:
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        (last,) = cursor.fetchone() or (0,)
    return range(last + 1, last + 1 + count)


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Any]) -> None:
    _insert(model._meta.db_table, columns, rows)


def write_tweets(columns: Sequence[str], rows: Sequence[Any], tokens: Sequence[list[str]]) -> None:
    _insert("corpus_tweet", columns, rows)
    # FTS5 flushes whenever a rowid is lower than the last, so give them in order.
    documents = sorted((row[0], " ".join(found)) for row, found in zip(rows, tokens, strict=True))
    _insert("corpus_index", ["rowid", "tokens"], (row for row in documents if row[1]))


def delete_tweets(ids: Sequence[int]) -> None:
    with connection.cursor() as cursor:
        for table in ("corpus_index", "corpus_tweet"):
            sql = f"DELETE FROM {table} WHERE rowid IN (SELECT value FROM json_each(%s))"
            cursor.execute(sql, [json.dumps(list(ids))])


def _insert(table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
    names = ", ".join(f'"{column}"' for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(columns))})", rows
        )
