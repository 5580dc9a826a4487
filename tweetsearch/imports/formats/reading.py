"""Recognise a file by its content and hand it to the right reader."""

import gzip
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from tweetsearch.imports.formats.jsonposts.fixtures import is_dump, read_dump
from tweetsearch.imports.formats.jsonposts.parsing import json_values
from tweetsearch.imports.formats.jsonposts.reading import holds_known_posts, read_documents
from tweetsearch.imports.formats.jsonposts.syntax import looks_like_json
from tweetsearch.imports.formats.jsonposts.x_archive import part_name, read_archive_part
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import (
    AmbiguousDates,
    Findings,
    FormatError,
    Item,
    PastLimit,
    Rejected,
    UnknownLayout,
)
from tweetsearch.imports.formats.plaintext import read_plain_text
from tweetsearch.imports.formats.tables.headers import Table, delimited_table, object_table
from tweetsearch.imports.formats.tables.reading import Preview, TableReader, preview_table
from tweetsearch.imports.formats.unpacking.containers import Parts, is_zip, parts_of
from tweetsearch.imports.formats.unpacking.sources import Source

DEFAULTS = ReadOptions()
HELD_REJECTIONS = 1_000


class Reading:
    """The items of one file, in the same order every time. Iterating reads it from the start."""

    def __init__(self, stream: IO[bytes], name: str, options: ReadOptions) -> None:
        self._source = Source(stream, name, options, Findings(), stream)

    def __iter__(self) -> Iterator[Item]:
        self._source.findings.caveats.clear()
        with ExitStack() as opened:
            self._source.beside = partial(self._beside, opened)
            yield from _with_posts(_items(self._source))

    @property
    def format(self) -> str:
        return ", ".join(self._source.findings.formats)

    @property
    def warnings(self) -> list[str]:
        return self._source.findings.warnings()

    def _beside(self, opened: ExitStack, name: str) -> Source | None:
        """A file in the same folder, if the stream is a file on disk."""
        path = getattr(self._source.stream, "name", None)
        if isinstance(path, str) and path.endswith(".js"):
            with suppress(OSError):
                stream = opened.enter_context(Path(path).with_name(name).open("rb"))
                return replace(self._source, stream=stream, outermost=stream, name=name)
        return None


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
    return _preview(Source(stream, name, options, Findings(), stream), options)


def _preview(part: Source | Table | None, options: ReadOptions) -> Preview | None:
    if isinstance(part, Source):
        part = _gunzipped(part)
        if is_zip(part):
            with parts_of(part) as parts:
                return _first_preview(parts, options)
        part = _table(part)
    return preview_table(part, options) if part else None


def _first_preview(parts: Parts, options: ReadOptions) -> Preview | None:
    for open_part in parts.values():
        with suppress(FormatError):
            if (found := _preview(open_part(), options)) and found.rows:
                return found
    return None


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
        unpacked = gzip.GzipFile(fileobj=source.stream, mode="rb")
        source = source.inner(unpacked, source.name.removesuffix(".gz"))
    if source.bytes().read(263).endswith((b"ustar\0", b"ustar ")):  # it would pass for text
        raise FormatError("It is a tar archive. Unpack it, and load the folder.")
    return unicode if looks_like_json((unicode := source.as_json()).head) else source


def _table(source: Source) -> Table | None:
    if not looks_like_json(source.head):
        return delimited_table(source)
    if part_name(source.head) or is_dump(source) or holds_known_posts(source):
        return None
    return object_table(source)


def _items(source: Source) -> Iterator[Item]:
    source = _gunzipped(source)
    if is_zip(source):
        with parts_of(source) as parts:
            yield from _items_of_parts(parts, source)
    elif table := _table(source):
        yield from TableReader(table, source.options, source.findings)
    elif part_name(source.head):
        yield from read_archive_part(source)
    elif not looks_like_json(source.head):
        yield from read_plain_text(source)
    elif is_dump(source):
        yield from read_dump(source)
    else:
        yield from read_documents(json_values(source), source.findings)
    if source.damaged:
        yield Rejected("end of file", "the compressed data is cut off or damaged", "")


def _items_of_parts(parts: Parts, source: Source) -> Iterator[Item]:
    for name in _readable(parts, source) if len(parts) > 1 else parts:
        for item in _items_of_part(parts[name](), source):
            if isinstance(item, Rejected):
                item = replace(item, where=f"{name}, {item.where}")
            yield item


def _items_of_part(part: Source | Table | None, source: Source) -> Iterator[Item]:
    if isinstance(part, Table):
        return iter(TableReader(part, source.options, source.findings))
    return _items(part) if part else iter(())


def _readable(parts: Parts, source: Source) -> list[str]:
    """Try each part first, so that a question about the last comes before a post of the first."""
    failures: dict[str, FormatError] = {}
    readable = []
    caveats, formats = source.findings.caveats.copy(), source.findings.formats.copy()
    for name, open_part in parts.items():
        try:
            if part := open_part():
                next(_with_posts(_items_of_part(part, source)))
                readable.append(name)
        except FormatError as error:
            error.args = (f"{name}: {error}",)
            if isinstance(error, AmbiguousDates | PastLimit):
                raise
            failures[name] = error.with_traceback(None)
    source.findings.caveats, source.findings.formats = caveats, formats
    if failures and not readable:
        raise max(failures.values(), key=lambda error: isinstance(error, UnknownLayout))
    source.findings.remarks |= {f"Left out {error}": None for error in failures.values()}
    return readable
