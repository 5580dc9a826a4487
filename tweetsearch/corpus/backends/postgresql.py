"""PostgreSQL: the tokens are in a tsvector column of the tweet table, which the model omits.

Vectors and queries are written as literals, so PostgreSQL's own parser never sees the text.
"""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Model, Q
from django.db.models.expressions import RawSQL

AND = " & "
OR = " | "


def phrase(tokens: Sequence[str], prefix: bool) -> str:
    return f"({' <-> '.join(map(_lexeme, tokens))}{':*' if prefix else ''})"


def index_filter(query: str) -> Q:
    return Q(RawSQL("corpus_tweet.tokens @@ %s::tsquery", [query], output_field=BooleanField()))


def index_finds_more_than(query: str, limit: int) -> bool:
    with connection.cursor() as cursor:
        sql = "SELECT 1 FROM corpus_tweet WHERE tokens @@ %s::tsquery LIMIT 1 OFFSET %s"
        cursor.execute(sql, [query, limit])
        return cursor.fetchone() is not None


def id_filter(ids: list[int]) -> Q:
    return Q(pk__in=RawSQL("SELECT unnest(%s::bigint[])", [f"{{{','.join(map(str, ids))}}}"]))


def texts(values: Iterable[str]) -> RawSQL:
    return RawSQL("SELECT unnest(%s::text[]) AS value", [list(values)])


def moment(value: datetime) -> object:
    return value


def taking_turns() -> AbstractContextManager[None]:
    return nullcontext()  # Writers hold up only those who want the same rows.


def reserve_ids(model: type[Model], count: int) -> Sequence[int]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval((SELECT pg_get_serial_sequence(%s, 'id'))) FROM generate_series(1, %s)",
            [model._meta.db_table, count],
        )
        return [pk for (pk,) in cursor.fetchall()]


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Any]) -> None:
    _copy(model._meta.db_table, columns, rows)


def write_tweets(columns: Sequence[str], rows: Sequence[Any], tokens: Sequence[str]) -> None:
    with_vectors = ((*row, _vector(found)) for row, found in zip(rows, tokens, strict=True))
    _copy("corpus_tweet", [*columns, "tokens"], with_vectors)


def delete_tweets(ids: Sequence[int]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM corpus_tweet WHERE id = ANY(%s)", [list(ids)])


def _copy(table: str, columns: Sequence[str], rows: Iterable[Any]) -> None:
    names = ", ".join(f'"{column}"' for column in columns)
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def _vector(tokens: str) -> str:
    lexemes = _escaped(tokens).split(" ") if tokens else []
    return " ".join([f"'{lexeme}':{place}" for place, lexeme in enumerate(lexemes, 1)])


def _lexeme(token: str) -> str:
    return f"'{_escaped(token)}'"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("'", "''")
