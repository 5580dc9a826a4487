"""Streamed downloads."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from tweetsearch.spreadsheets import as_text

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.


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
