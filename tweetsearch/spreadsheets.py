"""Cells that a spreadsheet opens without running formulas or rounding ids."""

import re

NEGATIVE_NUMBER = re.compile(r"-(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    if isinstance(cell, str) and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return cell if NEGATIVE_NUMBER.fullmatch(cell) else f"'{cell}"
    return cell


def from_text(cell: str) -> str:
    """Undo `as_text`, and the apostrophe that earlier versions put before a negative number."""
    is_guarded = cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS)
    return cell[1:] if is_guarded else cell


def whole_id(tweet_id: str | None) -> str | None:
    """Prefix a numeric id, of which a spreadsheet would keep 15 digits. `load` strips it."""
    return f"ID_{tweet_id}" if tweet_id and tweet_id.isdigit() else tweet_id
