"""Streamed downloads."""

import csv
import io
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from types import SimpleNamespace

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from tweetsearch.jobs import limits
from tweetsearch.spreadsheets import as_text

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.
BLOCK_SIZE = 2**16

_writers = threading.Semaphore(2)  # More would only take the interpreter from the pages.


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    writer = csv.writer(SimpleNamespace(write=str))  # `writerow` returns what `write` does.
    return (writer.writerow(map(as_text, row)) for row in rows)


def csv_download(
    filename: str, rows: Iterable[Sequence[object]], constant: Mapping[str, str] | None = None
) -> StreamingHttpResponse:
    """Stream `rows`, of which the first is the header. `constant` columns are encoded only once."""
    lines = csv_lines(rows)
    if constant:
        names, values = csv_lines([list(constant), list(constant.values())])
        ends = chain([names], repeat(values))
        lines = (f"{line[:-2]},{end}" for line, end in zip(lines, ends, strict=False))
    return download(filename, chain([BYTE_ORDER_MARK], lines), "text/csv")


def download(filename: str, content: Iterable[str], media_type: str) -> StreamingHttpResponse:
    blocks = _blocks(iter(content))
    next(blocks)  # Takes the slot, or refuses, while there can still be an error page.
    return StreamingHttpResponse(
        blocks,
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _blocks(pieces: Iterator[str]) -> Iterator[str]:
    """The visitor's slot is held until the server closes this, however the download ends."""
    with limits.download_slot():
        yield ""
        yield (block := _block(pieces))  # A small file waits for nobody.
        while len(block) >= BLOCK_SIZE:
            with _writers:
                block = _block(pieces)
            yield block


def _block(pieces: Iterator[str]) -> str:
    block = io.StringIO()
    for piece in pieces:
        block.write(piece)
        if block.tell() >= BLOCK_SIZE:
            break
    return block.getvalue()
