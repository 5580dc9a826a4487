"""Columns whose cells are printed objects, as pandas saves a column of users."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import key
from tweetsearch.imports.formats.tables.headers import SAMPLE_ROWS, Table
from tweetsearch.imports.formats.tables.rows import AnyRow

WORTH_OPENING = re.compile(
    r"(?:user|author|account|owner)(?:info|data|details)?|\w*metrics|stats"
    r"|(?:retweeted|quoted)(?:status|tweet)"
)
OBJECT = re.compile(r"(?:[\w.]+\(|\{)\s*['\"]?\w+['\"]?\s*[:=]")
# A parser would stop at the first `datetime.datetime(...)`. This takes JSON and dataclasses, too.
PAIR = re.compile(
    r"""\b(\w{1,60})['"]?\s*[:=]\s*u?('(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|\d+|[Tt]rue|[Ff]alse)"""
)
MAX_KEYS = 100
MAX_LENGTH = 20_000


def with_nested_columns(table: Table) -> Table:
    """The table with a column such as `user.username` for each key in such cells."""
    for at, name in reversed(list(enumerate(table.columns))):  # opening one moves those after it
        if WORTH_OPENING.fullmatch(key(name)) and (keys := _keys(table, at)):
            table = _opened(table, at, keys)
    return table


def _keys(table: Table, at: int) -> list[str]:
    rows = (row[1] for row in islice(table.rows(), SAMPLE_ROWS) if isinstance(row, tuple))
    cells = (row[at] for row in rows if at < len(row))
    return list(dict.fromkeys(name for cell in cells for name in _pairs(cell)))[:MAX_KEYS]


def _opened(table: Table, at: int, keys: list[str]) -> Table:
    """The first key takes the place of the object, and the others follow it."""
    names = [f"{table.columns[at]}.{each}" for each in keys]

    def rows() -> Iterator[AnyRow]:
        for row in table.rows():
            if isinstance(row, tuple) and at < len(cells := row[1]):
                pairs = _pairs(cells[at])
                is_header = cells[at] == table.columns[at]
                cells[at : at + 1] = (
                    names if is_header else [_plain(pairs.get(k, "")) for k in keys]
                )
            yield row

    columns = [*table.columns[:at], *names, *table.columns[at + 1 :]]
    return replace(table, columns=columns, all_rows=rows, start=0)


def _pairs(cell: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    if OBJECT.match(cell):
        for name, value in PAIR.findall(cell[:MAX_LENGTH]):
            pairs.setdefault(name, value)
    return pairs


def _plain(value: str) -> str:
    if "\\" in value:
        with suppress(SyntaxError, ValueError):
            return values.clean(ast.literal_eval(value.replace("\\/", "/")))
    return value[1:-1] if value.startswith(("'", '"')) else value
