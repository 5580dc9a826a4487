"""Refuse a table that holds no posts, or whose text cannot be told, saying what it has."""

import re

from tweetsearch.imports.formats.cleaning import kinds
from tweetsearch.imports.formats.nonposts import A_LOG, IDS_ONLY, LOG_LEVEL, refuse_other_content
from tweetsearch.imports.formats.outcomes import FormatError, Preview, UnknownLayout
from tweetsearch.imports.formats.tables.guessing import Guess
from tweetsearch.imports.formats.tables.rules import PROFILE, Column

JSON_POST = re.compile(r"""\{.*["'](?:id_str|text)["']""")
COUNTS_ONLY = "It holds counts of tweets, not the tweets themselves."
ACCOUNTS = "It seems to hold accounts, not posts."
NO_TEXT = "No column is recognised as the text."


def check_columns(guess: Guess, shown: Preview) -> None:
    listed = f"Its columns are: {', '.join(shown.columns[:40])}."
    for name, column in guess.mapping.items():
        if column and name not in guess.positions:
            raise UnknownLayout(f"It has no column “{column}”. {listed}", shown.columns, shown.rows)
    if "recipient" in guess.positions:
        raise FormatError("It holds direct messages, which are never loaded.")
    if guess.mapping.get("text"):
        return
    if any(map(_holds_log_levels, guess.columns)):
        cause = A_LOG
    elif "text" not in guess.positions:
        cause = _instead_of_text(guess.columns)
    else:
        if not guess.table.has_header:
            refuse_other_content(guess.columns[guess.positions["text"]].cells)
        return
    message = f"{cause} {listed} If one holds the text, name it with --map text=COLUMN."
    raise UnknownLayout(message, shown.columns, shown.rows)


def _holds_log_levels(column: Column) -> bool:
    is_named = column.says("level|severity")
    return column.holds(lambda cell: LOG_LEVEL.fullmatch(cell.upper() if is_named else cell))


def _instead_of_text(columns: list[Column]) -> str:
    has_ids = any(column.holds(kinds.is_bare_id) for column in columns)
    most_words = max((column.mean_words for column in columns), default=0)
    profiles = [column for column in columns if column.says(PROFILE)]
    if not most_words and any(column.holds(JSON_POST.match) for column in columns):
        raise FormatError("Its cells hold posts as JSON. Save them one a line, with no quoting.")
    if not most_words and has_ids:
        raise FormatError(IDS_ONLY)
    if not most_words and any(column.says("count|tweets|volume") for column in columns):
        raise FormatError(COUNTS_ONLY)
    if max(columns, key=lambda column: column.mean_words, default=None) in profiles:
        return ACCOUNTS
    return IDS_ONLY if has_ids and most_words <= 1 else NO_TEXT
