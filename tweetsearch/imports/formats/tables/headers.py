"""Find the table in a file: its separator, its header and where its rows start."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from tweetsearch.imports.formats.cleaning import values
from tweetsearch.imports.formats.cleaning.own_columns import key
from tweetsearch.imports.formats.limits import MAX_COLUMNS
from tweetsearch.imports.formats.outcomes import PastLimit, Rejected
from tweetsearch.imports.formats.tables import columns as naming
from tweetsearch.imports.formats.tables import quoting
from tweetsearch.imports.formats.tables.rows import AnyRow, Quoting, Row, delimited_rows
from tweetsearch.imports.formats.unpacking.sources import Source

ONE_COLUMN = "\x1f"  # a delimiter that no file has: nobody quotes the commas of a single column
DELIMITERS = ",\t;|"
TOP = 30  # rows in which to look for the header
SAMPLE_ROWS = 200  # by which its columns are judged
TABLE_NAME = re.compile(r"\.(csv|tsv|xlsx)$", re.IGNORECASE)
SEPARATOR = re.compile(r"[,;|\t]")
LABEL = re.compile(r"(?:[^\W\d][^@#!]{0,40})?")

Rows = Callable[[], Iterator[AnyRow]]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    all_rows: Rows
    start: int = 0  # rows taken up by titles and the header
    known: int = 0  # columns whose names mean something
    delimiter: str = ","
    has_header: bool = True

    def rows(self) -> Iterator[AnyRow]:
        return islice(_filled(self.all_rows()), self.start, None)

    def first_rows(self, count: int) -> list[list[str]]:
        width = len(self.columns)
        return [(cells + [""] * width)[:width] for cells in _top(self.rows(), count)]


def _filled(rows: Iterable[AnyRow]) -> Iterator[AnyRow]:
    return (row for row in rows if not isinstance(row, tuple) or any(map(str.strip, row[1])))


def _top(rows: Iterable[AnyRow], count: int = TOP) -> list[list[str]]:
    """The first rows, cut down to what is needed to tell their kind and show them."""
    return [
        [values.clean(cell[:500]).strip("\ufeff \t\n") for cell in row[1][: MAX_COLUMNS + 1]]
        if isinstance(row, tuple)
        else []
        for row in islice(_filled(rows), count)
    ]


def delimited_table(source: Source) -> Table | None:
    """The table in a text file, or None if it is plain text."""

    def rows(delimiter: str, way: Quoting | None = None) -> Iterator[Row | Rejected]:
        return delimited_rows(source.lines(), delimiter, way)

    named = bool(TABLE_NAME.search(source.name))
    delimiters = [ONE_COLUMN, *(each for each in DELIMITERS if each in source.head)]
    found = (find_table(partial(rows, each), source, each, named) for each in delimiters)
    table = max(filter(None, found), key=_likelihood, default=None)
    if table is None:
        return None

    def quoted(way: Quoting) -> Table:
        return replace(table, all_rows=partial(rows, table.delimiter, way))

    way = quoting.settle(lambda way: quoted(way).rows(), table.delimiter, len(table.columns))
    if way is quoting.standard:
        return table
    return find_table(quoted(way).all_rows, source, table.delimiter, named) or table


def _likelihood(table: Table) -> tuple[int, bool, int]:
    return table.known, table.delimiter == "\t" and len(table.columns) > 1, len(table.columns)


def find_table(
    rows: Rows, source: Source, delimiter: str = "\t", named: bool = True
) -> Table | None:
    """`named` says that the file claims to be a table, so a single column will do."""
    top = _top(rows())
    if not any(top):
        return None
    width = Counter(len(cells) for cells in top if cells).most_common(1)[0][0]
    if width > MAX_COLUMNS:
        raise PastLimit(f"It has more than {MAX_COLUMNS:,} columns.")
    scores = _known_names(top, source.options.mapping.values())
    best = max(range(len(top)), key=lambda index: (scores[index], len(top[index])))
    header = top[best]
    has_text = bool(naming.named(header)["text"])
    if scores[best] > 1:
        is_header = width > 1 or has_text
    elif best == 0:
        is_header = scores[best] == 1 and (len(header) >= width or has_text)
    else:
        is_header = scores[best] == 1 and named and len(header) >= width and _is_header(header)
    if is_header:
        return Table(_named(header), rows, best + 1, scores[best], delimiter)
    if named or _is_regular(top, width, delimiter, source.head):
        return _unfamiliar_table(rows, top, width, delimiter, named)
    return None


def _known_names(top: list[list[str]], mapped: Iterable[str]) -> list[int]:
    """How many cells of each row are the name of a column that we know or were told of."""
    names = naming.KNOWN | {key(each) for each in mapped if not each.isdigit()} - {""}
    # With its punctuation gone, a whole line such as "tweet,id" would pass for one name.
    plain = ([cell for cell in cells if not SEPARATOR.search(cell)] for cells in top)
    return [len(names.intersection(map(key, cells))) for cells in plain]


def _is_header(cells: list[str]) -> bool:
    return all(LABEL.fullmatch(cell) and len(cell.split()) <= 4 for cell in cells)


def _is_regular(top: list[list[str]], width: int, delimiter: str, head: str) -> bool:
    """Whether nearly every row splits alike. Sentences with a comma each can do that, too."""
    share = 0.6 if delimiter == "\t" else 0.8  # nobody types a tab into a tweet
    alike = [cells for cells in top if len(cells) == width]
    if width < 2 or len(alike) < max(share * len(top), 1 if width > 5 else 2):
        return False
    columns = list(zip(*alike[1:] or alike, strict=True))
    numeric = any(all(map(str.isdigit, column)) for column in columns)
    classed = f"{delimiter} " not in head and any(map(_are_classes, columns))
    labelled = _is_header(alike[0]) and f"{alike[0][0]}{delimiter} " not in head
    return delimiter == "\t" or numeric or classed or labelled


def _are_classes(cells: tuple[str, ...]) -> bool:
    """A few words that recur, such as “joy” and “anger”."""
    return all(map(str.isalpha, cells)) and 1 < len(set(cells)) <= len(cells) / 2


def _unfamiliar_table(
    rows: Rows, top: list[list[str]], width: int, delimiter: str, named: bool
) -> Table:
    # A spreadsheet pads a title out to the full width with empty cells.
    full = (i for i, cells in enumerate(top) if len(cells) == width and sum(map(bool, cells)) > 1)
    start = next(full, 0)
    cells = top[start]
    if width == 6 and cells[0] in ("0", "2", "4") and values.spelled_id(cells[1]).isdigit():
        return Table(naming.SENTIMENT140, rows, start, 4, delimiter)
    below = (row for row in top[start + 1 :] if row != cells)
    recurs = any(a and a == b for row in below for a, b in zip(cells, row, strict=False))
    if cells and _is_header(cells) and not recurs:
        return Table(_named(cells), rows, start + 1, 0, delimiter)
    names = _named([""] * width) if width > 1 else ["text"]
    return Table(names, rows, start, 0, delimiter, has_header=False)


def _named(header: list[str]) -> list[str]:
    return [cell or f"column {number}" for number, cell in enumerate(header, 1)]
