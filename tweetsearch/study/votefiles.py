"""Read anyone's table of votes: the columns rater, item and choice, however it was saved."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from tweetsearch.imports.formats import (
    FormatError,
    Rejected,
    Row,
    Source,
    column_key,
    delimited_rows,
)
from tweetsearch.search.ownsystems.files import loose
from tweetsearch.spreadsheets import from_text
from tweetsearch.study.statistics.ratings import Ratings

Cells = tuple[str, list[str]]
"""Where a row is, and what it holds."""

COLUMNS = ("rater", "item", "choice")
DELIMITERS = ",\t;|"
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "skip", "skipped"})
DECIMAL = re.compile(r"([-+]?\d+)[.,](\d+)")
WHOLE_DECIMAL = re.compile(r"\A(\d+)\.0\Z")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
TOTALS = ("total", "totals", "grand total", "sum")
PACKED = (b"PK\x03\x04", b"\x1f\x8b")
HEADER_ROWS = 30
MAX_ROWS = 1_000_000
MAX_RATERS = 1000
MAX_CHOICES = 100
MAX_CELLS = 20_000_000


def read(path: Path) -> Ratings:
    """Cells that differ only by accident are one name, as the file first spelled it."""
    with path.open("rb") as stream:
        source = Source.of(stream)
        if source.bytes().read(4).startswith(PACKED):
            raise FormatError("It is a workbook or an archive. Save the votes as CSV.")
        votes = list(_votes(_cells(source)))
    raters, items, choices = (len({vote[field] for vote in votes}) for field in range(3))
    if raters > MAX_RATERS:
        raise FormatError(f"It has {raters:,} raters, and the limit is {MAX_RATERS:,}.")
    if choices > MAX_CHOICES:
        raise FormatError(f"It has {choices:,} different choices, and the limit is {MAX_CHOICES}.")
    if raters * items > MAX_CELLS:
        raise FormatError(f"Its raters times its items come to more than {MAX_CELLS:,}.")
    return Ratings.of(votes)


def _same_choice(cell: str) -> str:
    """A column with a gap comes out of pandas or a spreadsheet with 1 as 1.0, 1.00 or 1,0."""
    if number := DECIMAL.fullmatch(cell):
        return f"{number[1]}.{number[2]}".rstrip("0").rstrip(".")
    return loose(cell)


def _same_name(cell: str) -> str:
    """So it is with a numbered rater or item; but item 1.10 is not item 1.1."""
    return loose(WHOLE_DECIMAL.sub(r"\1", cell))


def _votes(rows: Iterable[Cells]) -> Iterator[tuple[str, str, str]]:
    spellings: list[dict[str, str]] = [{} for _ in COLUMNS]
    keys = _same_name, _same_name, _same_choice
    seen: dict[tuple[str, str], str] = {}
    for where, cells in rows:
        rater, item, choice = (
            known.setdefault(key(cell), cell)
            for known, key, cell in zip(spellings, keys, cells, strict=True)
        )
        if loose(choice) in MISSING or SPREADSHEET_ERROR.fullmatch(choice):
            continue
        if loose(rater) in TOTALS:
            raise FormatError(f"On {where}, there is a row of totals, not a vote. Delete it.")
        if not rater or not item:
            raise FormatError(f"On {where}, the {'item' if rater else 'rater'} is empty.")
        if (first := seen.setdefault((rater, item), where)) != where:
            raise FormatError(f"{rater!r} rates {item!r} twice, on {first} and {where}. Keep one.")
        yield rater, item, choice


def _cells(source: Source) -> Iterator[Cells]:
    """The rater, item and choice of each row under the header."""
    header, rows = _table(source)
    places = [header.index(name) for name in COLUMNS]
    for count, row in enumerate(rows):
        if count == MAX_ROWS:
            raise FormatError(f"It has more than {MAX_ROWS:,} rows.")
        if isinstance(row, Rejected):
            raise FormatError(f"On {row.where}, {row.reason}.")
        where, cells = row[:2]
        if any(map(str.strip, cells[len(header) :])):
            reason = f"{len(cells)} cells under {len(header)} columns"
            raise FormatError(f"On {where}, there are {reason}; a text may need quotation marks.")
        cells += [""] * (len(header) - len(cells))
        wanted = [from_text(" ".join(cells[place].split())) for place in places]
        if tuple(map(column_key, wanted)) != COLUMNS:  # the header of a second file, joined on
            yield where, wanted


def _table(source: Source) -> tuple[list[str], Iterator[Row | Rejected]]:
    """The header, and the rows after it, by the separator under which it has our columns."""
    nearest: set[str] = set()
    for delimiter in DELIMITERS:
        rows = delimited_rows(source.lines(), delimiter)
        for row in islice(rows, HEADER_ROWS):
            header = [] if isinstance(row, Rejected) else list(map(column_key, row[1]))
            nearest = max(nearest, set(COLUMNS).intersection(header), key=len)
            if len(nearest) < len(COLUMNS):
                continue
            if repeated := [name for name in COLUMNS if header.count(name) > 1]:
                raise FormatError(f"It has two columns named {repeated[0]}.")
            return header, rows
    absent = " or ".join(name for name in COLUMNS if name not in nearest)
    raise FormatError(f"It has no column named {absent}. The header needs rater, item and choice.")
