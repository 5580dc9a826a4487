"""PostgreSQL: the tokens are in a tsvector column of the tweet table, which the model omits.

Vectors and queries are written as literals, so PostgreSQL's own parser never sees the text.
A tsvector drops some positions of a very long post, and phrases with them. Such a post also has
its tokens as text, in `long_tokens`, where phrases are looked for instead.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Func, Model, Q
from django.db.models.expressions import RawSQL

from tweetsearch.corpus.finding.conditions import Condition, Or, Phrase, written

LONG = "is:long"
MAX_POSITION = 16_383
MAX_POSITIONS_OF_A_TOKEN = 255


class _OnTweet(Func):
    """SQL about columns that the model omits. `{tweet}` is the table's name in this query."""

    output_field = BooleanField()

    def __init__(self, sql: str, parameters: Sequence[str]) -> None:
        super().__init__("pk")
        self.sql, self.parameters = sql, list(parameters)

    def as_sql(self, compiler: Any, *args: Any, **kwargs: Any) -> Any:
        table = compiler.compile(self.get_source_expressions()[0])[0].rpartition(".")[0]
        return f"({self.sql.format(tweet=table)})", self.parameters


def index_filter(condition: Condition) -> Q:
    query, texts = _query(condition), []
    sql = "{tweet}.tokens @@ %s::tsquery"
    if " <-> " not in query:
        return Q(_OnTweet(sql, [query]))

    def in_text(phrase: Phrase) -> str:
        texts.append(f" {' '.join(phrase.tokens)}{'' if phrase.prefix else ' '}")
        return "strpos({tweet}.long_tokens, %s) > 0"

    exact = written(condition, in_text, " AND ", " OR ", " AND NOT ")
    sql += f" AND ({{tweet}}.long_tokens IS NULL OR {exact})"
    return Q(_OnTweet(sql, [_or_long(condition), *texts]))


def index_finds_more_than(condition: Condition, limit: int) -> bool:
    with connection.cursor() as cursor:
        sql = "SELECT 1 FROM corpus_tweet WHERE tokens @@ %s::tsquery LIMIT 1 OFFSET %s"
        cursor.execute(sql, [_or_long(condition), limit])
        return cursor.fetchone() is not None


def id_filter(ids: list[int]) -> Q:
    return Q(pk__in=RawSQL("SELECT unnest(%s::bigint[])", [f"{{{','.join(map(str, ids))}}}"]))


def texts(values: Iterable[str]) -> RawSQL:
    return RawSQL("SELECT unnest(%s::text[]) AS value", [list(values)])


def moment(value: datetime) -> object:
    return value


def pacing() -> AbstractContextManager[None]:
    return nullcontext()  # Writers hold up only those who want the same rows.


def lock(name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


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
    with_vectors = ((*row, *_indexed(found)) for row, found in zip(rows, tokens, strict=True))
    _copy("corpus_tweet", [*columns, "tokens", "long_tokens"], with_vectors)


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


def _indexed(tokens: str) -> tuple[str, str | None]:
    """A post's `tokens` and `long_tokens`."""
    lexemes = _escaped(tokens).split(" ") if tokens else []
    vector = " ".join([f"'{lexeme}':{place}" for place, lexeme in enumerate(lexemes, 1)])
    if len(lexemes) > MAX_POSITIONS_OF_A_TOKEN and (
        len(lexemes) >= MAX_POSITION or max(Counter(lexemes).values()) > MAX_POSITIONS_OF_A_TOKEN
    ):
        return f"{vector} '{LONG}'", f" {tokens} "
    return vector, None


def _query(condition: Condition) -> str:
    return written(condition, _phrase, " & ", " | ", " & !")


def _or_long(condition: Condition) -> str:
    return _query(Or((condition, Phrase((LONG,)))))


def _phrase(phrase: Phrase) -> str:
    lexemes = (f"'{_escaped(token)}'" for token in phrase.tokens)
    return f"({' <-> '.join(lexemes)}{':*' if phrase.prefix else ''})"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("'", "''")
