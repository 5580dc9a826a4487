"""The rows of a table, as text, from delimited text, a worksheet or flat JSON objects."""

import csv
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import orjson

from tweetsearch.imports.formats.jsonposts.parsing import TOO_LARGE, json_values, place
from tweetsearch.imports.formats.jsonposts.reading import unwrap
from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_RECORD, MAX_ROW_LINES
from tweetsearch.imports.formats.outcomes import FormatError, Rejected, reject
from tweetsearch.imports.formats.unpacking.sources import Source

Row = tuple[str, list[str]]  # where it stands, and its cells

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, which we ignore


class _Feed:
    """Lines for the csv module, which can be taken back when a stray quote swallows them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = iter(lines)
        self.returned: deque[str] = deque()
        self.taken: list[str] = []
        self.size = 0

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self.returned.popleft() if self.returned else next(self.lines)
        self.taken.append(line)
        self.size += len(line)
        if self.size > MAX_RECORD or len(self.taken) > MAX_ROW_LINES:
            raise csv.Error(TOO_LARGE)
        return line.replace("\0", "")


def delimited_rows(lines: Iterable[str], delimiter: str) -> Iterator[Row | Rejected]:
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    number, read_twice = 1, 0
    while True:
        feed.taken, feed.size = [], 0
        try:
            yield f"line {number}", next(reader)
        except StopIteration:
            return
        except csv.Error:
            read_twice += len(feed.taken)
            if read_twice > 20 * number + 50 * MAX_ROW_LINES:
                raise FormatError(f"Its quotation marks do not pair up (line {number}).") from None
            feed.returned.extendleft(reversed(feed.taken[1:]))
            del feed.taken[1:]
            yield _badly_quoted(f"line {number}", feed.taken[0], delimiter)
        number += len(feed.taken)


def _badly_quoted(where: str, line: str, delimiter: str) -> Row | Rejected:
    """A line typed by hand, in which quotes are just part of the text."""
    if len(line) > MAX_RECORD:
        return reject(where, TOO_LARGE, line)
    if line.count('"') % 2 and delimiter in ",;":
        return reject(where, "a quotation mark is never closed, or the line is cut off", line)
    return where, line.replace("\0", "").rstrip("\n").split(delimiter)


def sheet_rows(sheet: Any) -> Iterator[Row | Rejected]:
    sheet.reset_dimensions()  # writers get them wrong, and openpyxl would drop what lies outside
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        try:
            number, cells = next(rows, (0, ()))
        except Exception as error:  # openpyxl lets through whatever damaged XML causes
            raise FormatError(f"The workbook is damaged ({error}).") from error
        if not 0 < number <= 2**20:  # no sheet has more rows
            return
        yield f"row {number}", [_cell(cell) for cell in cells[:MAX_COLUMNS]]


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")  # its time may be in another column
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def object_rows(source: Source, columns: list[str]) -> Iterator[Row | Rejected]:
    for entry in flat_objects(source):
        if isinstance(entry, Rejected):
            yield entry
        else:
            yield entry[0], [entry[1].get(column, "") for column in columns]


def flat_objects(source: Source) -> Iterator[tuple[str, dict[str, str]] | Rejected]:
    for entry in json_values(source):
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, _ = entry
        for item in unwrap(value):
            yield place(where), dict(_flatten(item if type(item) is dict else {"text": item}))


def _flatten(item: dict[str, Any], prefix: str = "", depth: int = 3) -> Iterator[tuple[str, str]]:
    for name, value in item.items():
        if type(value) is dict and depth:
            yield from _flatten(value, f"{prefix}{name}.", depth - 1)
        elif type(value) in (dict, list):
            try:
                yield prefix + name, orjson.dumps(value).decode() if value else ""
            except orjson.JSONEncodeError:
                yield prefix + name, ""
        elif value is not None:
            yield prefix + name, str(value)
