"""Read a few named columns of a CSV file, however it was saved. Any bad row refuses the file."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO

from tweetsearch.imports.formats import (
    FormatError,
    Rejected,
    Row,
    Source,
    column_key,
    delimited_rows,
)
from tweetsearch.spreadsheets import from_text

Cells = tuple[str, list[str]]
"""Where a row is, and what it holds."""

DELIMITERS = ",\t;|"
PACKED = (b"PK\x03\x04", b"\x1f\x8b")
HEADER_ROWS = 30
WHOLE_DECIMAL = re.compile(r"\A(\d+)\.0\Z")
"""How pandas writes a whole number in a column that has a gap."""


def named_cells(
    stream: IO[bytes], what: str, names: Sequence[str], max_rows: int, optional: Sequence[str] = ()
) -> Iterator[Cells]:
    """Each row's cells under `names` and then `optional`. A missing optional column is empty."""
    source = Source.of(stream)
    if source.bytes().read(4).startswith(PACKED):
        raise FormatError(f"It is a workbook or an archive. Save the {what} as CSV.")
    header, rows = _table(source, names)
    keys = [column_key(name) for name in (*names, *optional)]
    places = [header.index(key) if key in header else -1 for key in keys]
    for count, row in enumerate(rows):
        if count == max_rows:
            raise FormatError(f"It has more than {max_rows:,} rows.")
        if isinstance(row, Rejected):
            raise FormatError(f"On {row.where}, {row.reason}.")
        where, cells = row[:2]
        if any(map(str.strip, cells[len(header) :])):
            reason = f"{len(cells)} cells under {len(header)} columns"
            raise FormatError(f"On {where}, there are {reason}; a text may need quotation marks.")
        cells += [""] * (len(header) + 1 - len(cells))
        wanted = [from_text(" ".join(cells[place].split())) for place in places]
        # The header of a second file may have been joined on.
        if any(column_key(cell) != name for cell, name in zip(wanted, names, strict=False)):
            yield where, wanted


def _table(source: Source, names: Sequence[str]) -> tuple[list[str], Iterator[Row | Rejected]]:
    """The header, and the rows after it, by the separator under which it has these columns."""
    nearest: set[str] = set()
    for delimiter in DELIMITERS:
        rows = delimited_rows(source.lines(), delimiter)
        for row in islice(rows, HEADER_ROWS):
            header = [] if isinstance(row, Rejected) else list(map(column_key, row[1]))
            nearest = max(nearest, set(names).intersection(header), key=len)
            if len(nearest) < len(names):
                continue
            if repeated := [name for name in names if header.count(name) > 1]:
                raise FormatError(f"It has two columns named {repeated[0]}.")
            return header, rows
    absent = " or ".join(name for name in names if name not in nearest)
    needed = f"{', '.join(names[:-1])} and {names[-1]}"
    raise FormatError(f"It has no column named {absent}. The header needs {needed}.")
