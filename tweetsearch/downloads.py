"""File downloads, and CSV that a spreadsheet opens without running formulas or rounding ids."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.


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


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(as_text, row))
        yield line.getvalue()


def csv_download(filename: str, rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    """Stream `rows`, of which the first is the header."""

    def content() -> Iterator[str]:
        yield BYTE_ORDER_MARK
        yield from csv_lines(rows)

    return download(filename, content(), "text/csv")


def download(filename: str, content: Iterable[str], media_type: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        content,
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
