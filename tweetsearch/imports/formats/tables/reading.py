"""Posts from the rows of a table."""

import re
from collections.abc import Iterator
from functools import cached_property

from tweetsearch.corpus.ids import is_from_platform
from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.escapes import decoded, repaired
from tweetsearch.imports.formats.cleaning.own_columns import OwnColumns
from tweetsearch.imports.formats.cleaning.posts import (
    as_repaired,
    attach_stub,
    build,
    not_understood,
)
from tweetsearch.imports.formats.cleaning.visibility import Marks
from tweetsearch.imports.formats.options import FIELDS, SIGNALS, ReadOptions
from tweetsearch.imports.formats.outcomes import (
    PRIVATE,
    BadRecord,
    Caveat,
    Findings,
    Item,
    Preview,
    Question,
    Skipped,
    read_each,
)
from tweetsearch.imports.formats.tables import columns as naming
from tweetsearch.imports.formats.tables.alternatives import OtherColumns
from tweetsearch.imports.formats.tables.cells import (
    Cells,
    join_time,
    twarc_text,
    unpack_links,
    unpack_references,
)
from tweetsearch.imports.formats.tables.checks import check_columns
from tweetsearch.imports.formats.tables.conventions import find_conventions
from tweetsearch.imports.formats.tables.guessing import Guess
from tweetsearch.imports.formats.tables.headers import SAMPLE_ROWS, Table
from tweetsearch.imports.formats.tables.nested import with_nested_columns
from tweetsearch.imports.formats.tables.platforms import Platforms, author_in
from tweetsearch.spreadsheets import from_text

PREVIEW_ROWS = 5
RECORD_FIELDS = [name for name in FIELDS if name != "retweet_of"]
NAMES = ("text", "author", "author_name")  # "None" or "nan" can be meant here; R's NA is not
WRITTEN = (*NAMES, "original_text", "original_name")
PLACEHOLDERS = ("i", "web", "user", "anyuser", "twitter", "x", "_")  # for a handle in an address
LOOKED_FOR = SIGNALS | {"likes": "like counts"}
COUNTS = frozenset({"followers", "retweets", "likes"})
DID = re.compile(r"did:[^/]+")


def read_table(table: Table, options: ReadOptions, findings: Findings) -> Iterator[Item]:
    table = with_nested_columns(table)
    top = table.first_rows(SAMPLE_ROWS)
    guess = Guess(table, top, options.mapping)
    marks = Marks(table.columns)
    shown = _preview(guess, [row for row in top if not marks.is_private(row)][:PREVIEW_ROWS])
    findings.preview = findings.preview or shown
    try:
        check_columns(guess, shown)
        return iter(TableReader(guess, options, findings))
    except Question as question:
        question.preview = shown
        raise


def _preview(guess: Guess, rows: list[list[str]]) -> Preview:
    found = guess.positions.copy()
    free = [each for each in guess.columns if each.at not in found.values()]
    if "text" not in found and free:
        found["text"] = max(free, key=lambda each: each.mean_words).at
    mapping = {name: guess.table.columns[found[name]] for name in FIELDS if name in found}
    return Preview(guess.table.columns, rows, mapping)


class TableReader:
    """Goes through a table once when it is made, and then reads it row by row."""

    def __init__(self, guess: Guess, options: ReadOptions, findings: Findings) -> None:
        self.guess = guess
        self.table, self.layout, self.positions = guess.table, guess.layout, guess.positions
        self.findings = findings
        self.conventions = find_conventions(guess, options.day_first)
        if self.conventions.ids_are_reused and "id" not in guess.mapping:
            self._disregard_ids()
        self.marks = Marks(self.table.columns)
        needs_author = "author" not in guess.positions and "author" not in guess.mapping
        self.author_address = guess.other_address if needs_author else None
        self.own = self._own_columns(options.keep)
        self.decoders = self.conventions.escapes.decoders()
        self.has_tags = self.conventions.escapes.have_inline_tags
        written = (at for name, at in self.positions.items() if name in WRITTEN)
        self.written = {*written, *self.own.kept.values()}
        self.platforms = Platforms(guess.columns, self.conventions.escapes.are_paragraphs)
        self.unknown = set(LOOKED_FOR)  # what no post has had so far
        # The fields that no column has, but a post's address shows.
        shown = {"id", "author"} if guess.address else set()
        self.from_address = shown - guess.positions.keys() - guess.mapping.keys()

    @cached_property
    def other_columns(self) -> OtherColumns:
        return OtherColumns(self.guess)

    def _disregard_ids(self) -> None:
        name = self.table.columns[self.positions.pop("id")]
        remark = f"Different texts share a value of “{name}”, so it was not taken for their ids."
        self.findings.remarks[remark] = None

    def _own_columns(self, keep: tuple[str, ...]) -> OwnColumns:
        columns = self.table.columns
        used = {*self.positions.values(), *self.marks.columns}
        if self.author_address:
            used.add(self.author_address.at)
        unused = [at for at in range(len(columns)) if at not in used]
        exported = {}
        if self.layout is naming.OWN:
            exported = {columns[at][4:]: at for at in unused if columns[at].startswith("col.")}
        return OwnColumns(columns, unused, keep, self.findings, exported)

    def __iter__(self) -> Iterator[Item]:
        for name in FIELDS:
            at = self.positions.get("address" if name in self.from_address else name)
            if at is not None:
                self.findings.columns.setdefault(name, self.table.columns[at])
        if self.author_address:
            self.findings.columns.setdefault("author", self.author_address.name)
        self.findings.formats[self.layout.name] = None
        yield from read_each(self.table.rows(), self._read)
        self._warn_of_lookalikes()

    def _warn_of_lookalikes(self) -> None:
        for field, label in LOOKED_FOR.items():
            name = self.guess.lookalike(field) if field in self.unknown else None
            if not name and field == "followers" and self.unknown >= COUNTS:
                label, name = "counts", self.guess.lookalike("counts")
            if name:
                remark = (
                    f"All {label} are unknown, but the unused column “{name}” looks like them. "
                    f"To use it, undo this import and map it. That is --map {field}=COLUMN."
                )
                self.findings.remarks[remark] = None

    def _read(self, row: list[str]) -> Record | Skipped | None:
        columns = self.table.columns
        if len(columns) > 1 and row[-1] == columns[-1] and row[1:] == columns[1:]:
            return None  # the header of a second file, joined on
        if len(row) != len(columns):
            row = self._fitted(row)
        if self.marks.columns and self.marks.is_private(row):
            return PRIVATE
        if self.layout is naming.OWN:
            row = [from_text(cell) for cell in row]
        mended = row if self.layout is naming.OWN else self._repaired(row)
        record = self._record(mended, self.findings)
        if mended != row:
            as_repaired(record, self._record(row, Findings()))
        if self.author_address:  # only now, since a made-up id has never depended on it
            record.author = values.handle(author_in(row[self.author_address.at].strip()))
        if not is_from_platform(record.id):
            record.alternatives = self.other_columns.of(row)
        if self.unknown:
            post = record.original or record
            self.unknown = {
                n for n in self.unknown if getattr(record, n) is None is getattr(post, n)
            }
        if self.own.wants_rows:
            record.extra = self.own.take(mended)
        return record

    def _repaired(self, row: list[str]) -> list[str]:
        mended = row.copy()
        for at in self.written:
            if self.has_tags or not row[at].isascii():
                mended[at] = repaired(row[at], self.findings, has_tags=self.has_tags)
        return mended

    def _fitted(self, row: list[str]) -> list[str]:
        width = len(self.table.columns)
        extra = [cell for cell in row[width:] if cell.strip()]
        if not extra:
            return row + [""] * (width - len(row))
        # The classic archive gives each further link a cell past the last column.
        if self.positions.get("links") == width - 1 and all(map(values.links, extra)):
            return [*row[: width - 1], " ".join(row[width - 1 :])]
        raise BadRecord(f"{len(row)} cells under {width} columns; a text may need quotation marks")

    def _cells(self, row: list[str]) -> Cells:
        return {
            name: cell
            for name, index in self.positions.items()
            if (cell := row[index].strip()) not in values.MISSING
            or (name in NAMES and cell not in ("", "NA"))
        }

    def _mend_texts(self, cells: Cells) -> None:
        if self.layout is naming.TWARC and "text" in cells:
            cells["text"] = twarc_text(cells["text"], early="retweet_of" not in self.positions)
        elif self.layout is not naming.OWN:
            for name in WRITTEN if self.decoders else ():
                if text := decoded(cells.pop(name, ""), self.decoders):
                    cells[name] = text
            if "author" in cells:
                cells["author"] = values.account(cells["author"])

    def _mend_ids(self, cells: Cells) -> None:
        # An id that ends in ".0" is known to have been through a float.
        for name in self.conventions.rounded_fields:
            if values.ends_in_zeros(spelled := values.spelled_id(cells.get(name))):
                cells[name] = spelled + ".0"
        spelled = values.spelled_id(cells.get("id"))
        if spelled in self.conventions.rounded_ids:
            cells["id"] = spelled = spelled + ".0"
        if cells.get("author") == "handle.invalid":  # Bluesky's placeholder
            cells["author"] = (did := DID.search(spelled)) and did[0]
        if status := values.STATUS_URL.match(spelled):
            cells["id"] = status["id"]
        elif status := values.STATUS_URL.match(cells.get("address", "")):
            if not spelled or values.is_rounded(spelled):
                cells["id"] = status["id"]
            if "author" in self.from_address and status["author"] not in PLACEHOLDERS:
                cells["author"] = status["author"]

    def _record(self, row: list[str], findings: Findings) -> Record:
        cells = self._cells(row)
        if cells.get("protected", "").lower() in ("true", "yes", "1"):
            findings.caveats[Caveat.PROTECTED] += 1
        self._mend_texts(cells)
        self._mend_ids(cells)
        join_time(cells)
        unpack_links(cells)
        unpack_references(cells)
        is_x = self._is_x(row, cells)
        record = build(
            findings,
            **{name: cells[name] for name in RECORD_FIELDS if name in cells},
            escaped=self.layout.escaped,
            day_first=self.conventions.day_first,
            dated_by_id=is_x,
        )
        if record.created_at and is_x:
            record.created_at = times.checked_against_id(record.created_at, record.id)
        original_id = values.reference(cells.get("retweet_of"))
        if not original_id and "retweet_of" in cells:
            not_understood("retweet_of", cells["retweet_of"], findings)
        author = values.handle(cells.get("original_author"))
        if original_id or author:
            attach_stub(record, original_id, author, dated_by_id=is_x)
        if original := record.original:
            original.author_name = values.name(cells.get("original_name"))
            original.followers = values.count(cells.get("original_followers"))
            if "original_likes" in cells:
                original.likes = values.count(cells["original_likes"])
        return record

    def _is_x(self, row: list[str], cells: Cells) -> bool:
        if self.layout is naming.OWN:  # it has every time that is known
            return "created_at" in cells
        return self.platforms.is_x(row, cells.get("id", ""), cells.get("author") or "")
