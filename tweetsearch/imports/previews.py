"""What a waiting import shows its admin of the files. It is dropped when the import goes on."""

from contextlib import suppress
from typing import Any

from tweetsearch.corpus.removing import blocklist
from tweetsearch.imports.formats import AmbiguousDates, FormatError, Preview, Reading, values
from tweetsearch.imports.formats.cleaning.posts import build
from tweetsearch.imports.formats.outcomes import BadRecord, Findings
from tweetsearch.imports.receipts import REMOVED, Receipt, one_line
from tweetsearch.wording import printable

IDENTIFYING = {"id", "text", "author", "created_at"}


def question(error: FormatError) -> dict[str, Any]:
    about = "dates" if isinstance(error, AmbiguousDates) else "columns"
    return {"question": about, "message": printable(str(error))}


def table(reading: Reading) -> dict[str, Any]:
    if not (top := reading.preview()):
        return {}
    return {
        "columns": list(map(one_line, top.columns)),
        "rows": [list(map(one_line, row)) for row in top.rows if not _is_removed(row, top)],
        "mapping": {name: one_line(column) for name, column in top.mapping.items()},
    }


def after_dry_run(reading: Reading, receipt: Receipt) -> dict[str, Any]:
    """`unused` has a row for each column that could be kept: its name, and then some values."""
    unused = [list(map(one_line, [name, *samples])) for name, samples in reading.left_out.items()]
    shown = table(reading)
    if REMOVED in receipt.skipped_for:  # Any sample may be from a removed tweet's row.
        safe = {cell for row in shown.get("rows", []) for cell in row}
        unused = [[name, *(each for each in rest if each in safe)] for name, *rest in unused]
    return shown | {"unused": unused}


def _is_removed(row: list[str], top: Preview) -> bool:
    """By any of its cells, since the columns may not be understood yet, or as they are guessed."""
    if blocklist.mentions_removed({values.unescape(values.clean(cell)).strip() for cell in row}):
        return True
    cells = dict(zip(top.columns, row, strict=False))
    known: dict[str, Any] = {
        name: cells.get(top.mapping[name]) for name in IDENTIFYING & top.mapping.keys()
    }
    with suppress(BadRecord):
        return blocklist.removed([build(Findings(), **known, day_first=True)])[0]
    return False
