"""Cells that a spreadsheet opens without running formulas or rounding ids."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    if isinstance(cell, str) and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def whole_id(tweet_id: str | None) -> str | None:
    """Prefix a numeric id, of which a spreadsheet would keep 15 digits. `load` strips it."""
    return f"ID_{tweet_id}" if tweet_id and tweet_id.isdigit() else tweet_id
