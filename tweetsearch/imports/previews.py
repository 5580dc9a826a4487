"""What a waiting import shows its admin of the files. It is dropped when the import goes on."""

from typing import Any

from tweetsearch.imports.formats import AmbiguousDates, FormatError, Reading
from tweetsearch.imports.receipts import one_line
from tweetsearch.wording import printable


def question(error: FormatError) -> dict[str, Any]:
    about = "dates" if isinstance(error, AmbiguousDates) else "columns"
    return {"question": about, "message": printable(str(error))}


def table(reading: Reading) -> dict[str, Any]:
    if not (top := reading.preview()):
        return {}
    return {
        "columns": list(map(one_line, top.columns)),
        "rows": [list(map(one_line, row)) for row in top.rows],
        "mapping": {name: one_line(column) for name, column in top.mapping.items()},
    }


def unused_columns(reading: Reading) -> dict[str, Any]:
    """A row for each column that could be kept: its name, and then some of its values."""
    rows = ([name, *samples] for name, samples in reading.left_out.items())
    return {"unused": [list(map(one_line, row)) for row in rows]}
