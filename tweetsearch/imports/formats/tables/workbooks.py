"""The sheets of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from typing import IO, Any

from tweetsearch.imports.formats.limits import MAX_COLUMNS, MAX_WORKBOOK, MB
from tweetsearch.imports.formats.outcomes import FormatError, PastLimit
from tweetsearch.imports.formats.tables.headers import Table, find_table
from tweetsearch.imports.formats.tables.rows import Row
from tweetsearch.imports.formats.unpacking.containers import check_zipped
from tweetsearch.imports.formats.unpacking.sources import Source

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, which we ignore


@contextmanager
def sheets(
    source: Source, archive: zipfile.ZipFile, stream: IO[bytes]
) -> Iterator[dict[str, Table]]:
    """The table on each sheet that is not empty."""
    check_zipped(archive.infolist())
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
        raise PastLimit(f"The workbook unpacks to over {MAX_WORKBOOK // MB} MB. Save it as CSV.")
    import openpyxl  # here, because it takes longer to import than all the other readers together

    try:
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl lets through whatever damaged XML causes
        raise FormatError(f"The workbook is damaged ({error}).") from error
    with closing(book):
        yield {
            sheet.title: table
            for sheet in book.worksheets
            if (table := find_table(partial(_rows, sheet), source))
        }


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # writers get them wrong, and openpyxl would drop what lies outside
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        try:
            number, row = next(rows, (0, ()))
        except Exception as error:  # openpyxl lets through whatever damaged XML causes
            raise FormatError(f"The workbook is damaged ({error}).") from error
        if not 0 < number <= 2**20:  # no sheet has more rows
            return
        cells = [_cell(cell) for cell in row[:MAX_COLUMNS]]
        yield f"row {number}", cells, "\t".join(cells)


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")  # its time may be in another column
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")
