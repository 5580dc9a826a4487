"""Recognise a file by its content and hand it to the right reader."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from .documents import holds_known_posts, read_documents
from .headers import Table, delimited_table, object_table
from .jsonfiles import is_json, json_values
from .options import ReadOptions
from .outcomes import BadRecord, Findings, FormatError, Item, Rejected, reject
from .posts import build
from .sources import Source
from .tables import IDS_ONLY, Preview, TableReader, is_bare_id, preview_table

DEFAULTS = ReadOptions()
HELD_REJECTIONS = 1_000


class Reading:
    """The items of one file, in the same order every time. Iterating reads it from the start."""

    def __init__(self, stream: IO[bytes], name: str, options: ReadOptions) -> None:
        self._source = Source(stream, name, options, Findings(), stream)

    def __iter__(self) -> Iterator[Item]:
        self._source.findings.caveats.clear()
        return _with_posts(_items(self._source))

    @property
    def format(self) -> str:
        return ", ".join(self._source.findings.formats)

    @property
    def warnings(self) -> list[str]:
        return self._source.findings.warnings()


def read(stream: IO[bytes], name: str, options: ReadOptions = DEFAULTS) -> Reading:
    """Read a seekable stream. Iterating raises FormatError if the file cannot be read at all."""
    return Reading(stream, name, options)


@contextmanager
def read_path(path: Path, options: ReadOptions = DEFAULTS) -> Iterator[Reading]:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise FormatError(f"It cannot be opened: {error.strerror}.") from error
    with stream:
        yield read(stream, path.name, options)


def preview(stream: IO[bytes], name: str, options: ReadOptions = DEFAULTS) -> Preview | None:
    """The top of a table, for mapping its columns. None if the file is not a table."""
    table = _table(_gunzipped(Source(stream, name, options, Findings(), stream)))
    return preview_table(table, options) if table else None


def _with_posts(items: Iterator[Item]) -> Iterator[Item]:
    """The items, unless none is a post: such a file is refused, with the first reason."""
    reason, held = None, []
    for item in items:
        held.append(item)
        if not isinstance(item, Rejected):
            yield from held
            yield from items
            return
        reason = reason or f"{item.reason} ({item.where})"
        if len(held) == HELD_REJECTIONS:
            yield from held
            held.clear()
    raise FormatError(f"It holds no posts: {reason}." if reason else "It holds no posts.")


def _gunzipped(source: Source) -> Source:
    while source.bytes().read(2) == b"\x1f\x8b":
        source.stream.seek(0)
        source = source.inner(
            gzip.GzipFile(fileobj=source.stream, mode="rb"), source.name.removesuffix(".gz")
        )
    return source


def _items(source: Source) -> Iterator[Item]:
    source = _gunzipped(source)
    if table := _table(source):
        yield from TableReader(table, source.options, source.findings)
    elif is_json(source.head):
        yield from read_documents(json_values(source), source.findings)
    else:
        yield from _plain_text(source)
    if source.damaged:
        yield Rejected("end of file", "the compressed data is cut off or damaged", "")


def _table(source: Source) -> Table | None:
    if not is_json(source.head):
        return delimited_table(source)
    return None if holds_known_posts(source) else object_table(source)


def _plain_text(source: Source) -> Iterator[Item]:
    top = source.head.split("\n")[:-1] or [source.head]
    top = list(islice(filter(str.strip, top), 200))
    if top and sum(map(is_bare_id, top)) > 0.6 * len(top):
        raise FormatError(IDS_ONLY)
    source.findings.formats["plain text"] = None
    for number, line in enumerate(source.lines(), 1):
        if text := line.replace("\0", "").lstrip("\ufeff").strip():
            try:
                yield build(source.findings, text=text)
            except BadRecord as error:
                yield reject(f"line {number}", error, line)
