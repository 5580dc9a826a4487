"""Posts from the rows of a table."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from tweetsearch.corpus.records import Record

from . import columns as naming
from . import times, values
from .headers import Table
from .options import FIELDS, ReadOptions
from .outcomes import (
    PRIVATE,
    AmbiguousDates,
    BadRecord,
    Caveat,
    Findings,
    FormatError,
    Item,
    Rejected,
    Skipped,
    UnknownLayout,
    reject,
)
from .posts import attach_stub, build
from .shapes import dig, objects

PREVIEW_ROWS = 5
SURVEY_ROWS = 200
RECORD_FIELDS = [name for name in FIELDS if name != "retweet_of"]
NAMES = ("text", "author", "author_name")  # "NA" and "None" can be meant here
REFERENCES = ("retweet_of", "reply_to", "quote_of", "kind_id")
KINDS = {"retweet": "retweet_of", "retweeted": "retweet_of", "quote": "quote_of"}
KINDS |= {"quoted": "quote_of", "replied_to": "reply_to"}
BARE_ID = re.compile(rf"\d{{8,}}|{values.FLOAT_ID.pattern}|{values.STATUS_URL.pattern}\S*")
IDS_ONLY = (
    "It holds tweet ids but no text. The tweets have to be fetched (“hydrated”) with a tool "
    "such as twarc before they can be loaded."
)

Cells = dict[str, Any]


@dataclass(frozen=True)
class Preview:
    """The top of a table, and the column that each field seems to be in."""

    columns: list[str]
    rows: list[list[str]]
    mapping: dict[str, str]


def preview_table(table: Table, options: ReadOptions) -> Preview:
    rows = table.first_rows(PREVIEW_ROWS)
    found = naming.resolve(table.columns, options.mapping)
    free = [index for index in range(len(table.columns)) if index not in found.values()]
    if "text" not in found and free:
        found["text"] = max(free, key=lambda index: sum(len(row[index].split()) for row in rows))
    mapping = {name: table.columns[found[name]] for name in FIELDS if name in found}
    return Preview(table.columns, rows, mapping)


def is_bare_id(text: str) -> bool:
    return BARE_ID.fullmatch(values.spelled_id(text)) is not None


class TableReader:
    """Settles what holds for a whole table when it is made, and then reads row by row."""

    def __init__(self, table: Table, options: ReadOptions, findings: Findings) -> None:
        self.table = table
        self.findings = findings
        self.layout = naming.layout_of(table.columns)
        self.positions = naming.resolve(table.columns, options.mapping)
        top = table.first_rows(SURVEY_ROWS)
        self._check_columns(options, top)
        self.rounded = [name for name in ("id", *REFERENCES) if self._is_rounded(name, top)]
        self.day_first = options.day_first
        if self.day_first is None and "created_at" in self.positions:
            self.day_first = self._find_date_order()

    def __iter__(self) -> Iterator[Item]:
        self.findings.formats[self.layout.name] = None
        for row in self.table.rows():
            if isinstance(row, Rejected):
                yield row
                continue
            try:
                if item := self._read(row[1]):
                    yield item
            except BadRecord as error:
                yield reject(row[0], error, self.table.delimiter.join(row[1]))

    def _check_columns(self, options: ReadOptions, top: list[list[str]]) -> None:
        columns, shown = self.table.columns, top[:PREVIEW_ROWS]
        listed = f"Its columns are: {', '.join(columns[:40])}."
        for name, column in options.mapping.items():
            if column and name not in self.positions:
                raise UnknownLayout(f"It has no column “{column}”. {listed}", columns, shown)
        if "recipient" in self.positions:
            raise FormatError("It holds direct messages, which are never loaded.")
        cells = [cell for row in top for cell in row if cell]
        if "text" in self.positions and not (len(columns) == 1 and _all_ids(cells)):
            return
        if not any(
            re.search(r"[^\W\d]\S* +\S*[^\W\d]|[^\0-\xff]", c) and not times.moment(c, True)
            for c in cells
        ):
            if any(_all_ids(list(column)) for column in zip(*top, strict=True)):
                raise FormatError(IDS_ONLY)
            if any("count" in naming.key(c) for c in columns) and all(
                values.count(c) is not None or times.moment(c, True) for c in cells
            ):
                raise FormatError("It holds counts of tweets, not the tweets themselves.")
        raise UnknownLayout(
            f"No column is recognised as the text. {listed} Name it, as in --map text=COLUMN.",
            columns,
            shown,
        )

    def _is_rounded(self, name: str, top: list[list[str]]) -> bool:
        """One id in a hundred ends in 000 by chance; most of a column does not."""
        if name not in self.positions:
            return False
        ids = [values.spelled_id(row[self.positions[name]]) for row in top]
        long_ids = [each for each in ids if len(each) > values.EXACT_DIGITS]
        return sum(map(values.ends_in_zeros, long_ids)) > len(long_ids) / 2

    def _find_date_order(self) -> bool | None:
        """Look through the whole file for a date, or an id, that shows which comes first."""
        index = self.positions["created_at"]
        shown: set[bool] = set()
        doubt = None
        for row in self.table.rows():
            if isinstance(row, Rejected) or index >= len(row[1]):
                continue
            orders = times.possible_orders(row[1][index])
            if len(orders) == 2:
                doubt = doubt or f"“{values.clean(row[1][index][:80])}” ({row[0]})"
                orders = _orders_that_fit_the_id(self._cells(row[1]))
            if len(orders) == 1:
                shown.add(orders[0])
        if doubt and len(shown) != 1:
            raise AmbiguousDates(
                f"The date {doubt} could have the day or the month first, and the other dates do "
                "not settle it. Say which, with --day-first or --month-first."
            )
        return shown.pop() if len(shown) == 1 else None

    def _cells(self, row: list[str]) -> Cells:
        cells = {}
        for name, index in self.positions.items():
            cell = row[index].strip() if index < len(row) else ""
            if cell not in values.MISSING or (cell and cell != "NA" and name in NAMES):
                cells[name] = cell
        return cells

    def _read(self, row: list[str]) -> Record | Skipped | None:
        columns = self.table.columns
        if len(columns) == 1:
            row = [_rejoin(row, self.table.delimiter)]
        elif extra := [cell for cell in row[len(columns) :] if cell.strip()]:
            if self.positions.get("links") == len(columns) - 1 and all(map(values.links, extra)):
                return self._read([*row[: len(columns) - 1], " ".join(row[len(columns) - 1 :])])
            raise BadRecord(f"{len(row)} cells under {len(columns)} columns; is a quote missing?")
        cells = self._cells(row)
        text_column = self.positions["text"]
        if cells.get("text") == columns[text_column] and row[1:] == columns[1:]:
            return None  # the header of a second file, joined on
        if cells.get("visibility", "").lower() in ("private", "direct"):
            return PRIVATE
        if cells.get("protected", "").lower() in ("true", "yes", "1"):
            self.findings.caveats[Caveat.PROTECTED] += 1
        if "\ufffd" in cells.get("text", ""):
            self.findings.caveats[Caveat.BAD_BYTES] += 1
        self._mend_ids(cells)
        _mend_cells(cells, self.layout)
        return self._record(cells)

    def _mend_ids(self, cells: Cells) -> None:
        for name in self.rounded:
            if values.ends_in_zeros(spelled := values.spelled_id(cells.get(name))):
                cells[name] = spelled + ".0"  # the mark of an id that has been through a float
        if "address" in cells and (status := values.STATUS_URL.match(cells["address"])):
            spelled = values.spelled_id(cells.get("id"))
            if not spelled or values.is_rounded(spelled):
                cells["id"] = status[1]

    def _record(self, cells: Cells) -> Record:
        known = {name: cells[name] for name in RECORD_FIELDS if name in cells}
        record = build(
            self.findings, **known, escaped=self.layout.escaped, day_first=self.day_first
        )
        if record.created_at:
            record.created_at = times.checked_against_id(record.created_at, record.id)
        original_id = values.reference(cells.get("retweet_of"))
        author = values.handle(cells.get("original_author"))
        if original_id or author:
            attach_stub(record, original_id, author)
        if original := record.original:
            original.author_name = values.name(cells.get("original_name"))
            original.followers = values.count(cells.get("original_followers"))
            if "original_likes" in cells:
                original.likes = values.count(cells["original_likes"])
        return record


def _all_ids(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_bare_id, cells))


def _rejoin(row: list[str], delimiter: str) -> str:
    """In a single column, people do not quote their commas."""
    return (delimiter + " ").join(row).rstrip(delimiter + " ") if len(row) > 1 else row[0]


def _orders_that_fit_the_id(cells: Cells) -> tuple[bool, ...]:
    exact = times.from_id(values.spelled_id(cells.get("id")))
    if exact is None:
        return ()
    readings = {order: times.moment(cells["created_at"], order) for order in (True, False)}
    return tuple(o for o, when in readings.items() if when and abs(when - exact) < timedelta(2))


def _mend_cells(cells: Cells, layout: naming.Layout) -> None:
    """Bring what tools spread over several columns, or encode within one, to plain fields."""
    if "clock" in cells and ":" not in cells.get("created_at", ":"):
        zone = cells.get("zone", "")
        zone = zone if re.fullmatch(r"[+-]\d\d:?\d\d", zone) or zone in times.ZONE_HOURS else ""
        cells["created_at"] += f" {cells['clock']} {zone}".rstrip()
    if layout is naming.TWARC and "text" in cells:
        literal = _json(cells["text"]) if cells["text"].startswith('"') else None
        early = isinstance(literal, str) and "retweet_of" not in layout.names
        cells["text"] = literal if early else cells["text"].replace("\\n", "\n")
    if "original_text" in cells:
        cells["text"] = cells["original_text"]
    if cells.get("links", "").startswith(("[{", "{")):
        entities = _json(cells["links"])
        cells["links"] = dig(entities, "urls") or entities
    references = [{"type": cells.get("kind"), "id": cells.get("kind_id")}]
    if "references" in cells:
        references += objects(_json(cells["references"]))
    for each in references:
        if name := KINDS.get(str(each.get("type"))):
            cells.setdefault(name, each.get("id"))
    if "kind" in cells and cells["kind"] != "retweet":
        cells.pop("original_author", None)


def _json(cell: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    return None
