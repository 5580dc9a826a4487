"""What must be settled for a whole table before any of its rows is read."""

import re
from datetime import timedelta

from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.own_columns import key
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import (
    AmbiguousDates,
    FormatError,
    Rejected,
    UnknownLayout,
)
from tweetsearch.imports.formats.tables.headers import Table

PREVIEW_ROWS = 5
BARE_ID = re.compile(rf"\d{{8,}}|{values.FLOAT_ID.pattern}|{values.STATUS_URL.pattern}\S*")
ID_FIELDS = ("id", "retweet_of", "reply_to", "quote_of", "kind_id")
IDS_ONLY = (
    "It holds tweet ids but no text. The tweets have to be fetched (“hydrated”) with a tool "
    "such as twarc before they can be loaded."
)
COUNTS_ONLY = "It holds counts of tweets, not the tweets themselves."

Positions = dict[str, int]
Top = list[list[str]]


def is_bare_id(text: str) -> bool:
    return BARE_ID.fullmatch(values.spelled_id(text)) is not None


def _all_ids(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_bare_id, cells))


def check_columns(columns: list[str], positions: Positions, top: Top, options: ReadOptions) -> None:
    """Raise unless the table has posts in it, saying what it has instead."""
    listed = f"Its columns are: {', '.join(columns[:40])}."
    for name, column in options.mapping.items():
        if column and name not in positions:
            message = f"It has no column “{column}”. {listed}"
            raise UnknownLayout(message, columns, top[:PREVIEW_ROWS])
    if "recipient" in positions:
        raise FormatError("It holds direct messages, which are never loaded.")
    filled = [list(filter(None, column)) for column in zip(*top, strict=True)]
    has_ids = any(map(_all_ids, filled))
    if "text" in positions and not (has_ids and len(columns) == 1):
        return
    words = [cell for column in filled for cell in column if _is_words(cell)]
    if not words and has_ids:
        raise FormatError(IDS_ONLY)
    if not words and any(re.search("count|tweets|volume", key(each)) for each in columns):
        raise FormatError(COUNTS_ONLY)
    labels_only = has_ids and not any(" " in cell for cell in words)
    cause = IDS_ONLY if labels_only else "No column is recognised as the text."
    message = f"{cause} {listed} If one holds the text, name it with --map text=COLUMN."
    raise UnknownLayout(message, columns, top[:PREVIEW_ROWS])


def _is_words(cell: str) -> bool:
    return values.count(cell) is None and not is_bare_id(cell) and not times.moment(cell, True)


def rounded_columns(positions: Positions, top: Top) -> list[str]:
    """One id in a hundred ends in 000 by chance; most of a column does not."""

    def is_rounded(index: int) -> bool:
        ids = (values.spelled_id(row[index]) for row in top)
        long_ids = [each for each in ids if len(each) > values.EXACT_DIGITS]
        return sum(map(values.ends_in_zeros, long_ids)) > len(long_ids) / 2

    return [name for name in ID_FIELDS if name in positions and is_rounded(positions[name])]


def find_date_order(table: Table, positions: Positions) -> bool | None:
    """Whether the day comes first, as shown by a date or an id anywhere in the file."""
    date_at, id_at = positions["created_at"], positions.get("id")
    shown: set[bool] = set()
    doubt = None
    for row in table.rows():
        if isinstance(row, Rejected) or date_at >= len(row[1]):
            continue
        where, cells, _ = row
        orders = times.possible_orders(cells[date_at])
        if len(orders) == 2:
            doubt = doubt or f"“{values.clean(cells[date_at][:80])}” ({where})"
            if id_at is not None and id_at < len(cells):
                orders = _orders_that_fit(cells[date_at], cells[id_at])
        if len(orders) == 1:
            shown.add(orders[0])
    if doubt and len(shown) != 1:
        raise AmbiguousDates(
            f"The date {doubt} could have the day or the month first, and the other dates do "
            "not settle it. Say which, with --day-first or --month-first."
        )
    return shown.pop() if len(shown) == 1 else None


def _orders_that_fit(date: str, tweet_id: str) -> tuple[bool, ...]:
    exact = times.from_id(values.spelled_id(tweet_id))
    if exact is None:
        return ()
    readings = ((order, times.moment(date, order)) for order in (True, False))
    return tuple(order for order, when in readings if when and abs(when - exact) < timedelta(2))
