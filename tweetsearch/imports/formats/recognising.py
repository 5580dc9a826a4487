"""Tell by its content what a file is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from typing import IO

from tweetsearch.imports.formats.jsonposts.fixtures import is_fixture, read_fixture
from tweetsearch.imports.formats.jsonposts.reading import are_known, first_posts, read_posts
from tweetsearch.imports.formats.jsonposts.syntax import looks_like_json
from tweetsearch.imports.formats.jsonposts.x_archive import part_name, read_archive_part
from tweetsearch.imports.formats.outcomes import FormatError, Item
from tweetsearch.imports.formats.plaintext import PlainText
from tweetsearch.imports.formats.tables.binary import parquet_table, sheets
from tweetsearch.imports.formats.tables.headers import Table, delimited_table
from tweetsearch.imports.formats.tables.objects import json_table
from tweetsearch.imports.formats.unpacking.containers import (
    open_zip,
    seekable,
    tar_files,
    zip_files,
)
from tweetsearch.imports.formats.unpacking.sources import Source

Part = Callable[[], AbstractContextManager[Source | Table]]  # opens a file or a sheet
Content = Mapping[str, Part] | Table | Iterable[Item]


@contextmanager
def content_of(source: Source) -> Iterator[Content]:
    """The parts of a decompressed file by name, or its table, or its posts."""
    start = source.bytes().read(263)
    with ExitStack() as opened:
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield _zipped(source, opened.enter_context(seekable(source)), opened)
        elif start[257:] in (b"ustar\0", b"ustar "):
            yield tar_files(source, opened.enter_context(seekable(source)))
        elif start.startswith(b"PAR1\x15"):
            yield opened.enter_context(parquet_table(opened.enter_context(seekable(source))))
        else:
            yield _text(source)


def _zipped(source: Source, stream: IO[bytes], opened: ExitStack) -> Mapping[str, Part]:
    archive = opened.enter_context(open_zip(stream))
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        tables = opened.enter_context(sheets(source, archive, stream))
        return {name: partial(_sheet, table) for name, table in tables.items()}
    if "[Content_Types].xml" in names or "META-INF/manifest.xml" in names:
        raise FormatError("It is an office document but not xlsx. Save it as xlsx or CSV.")
    return zip_files(source, archive)


def _sheet(table: Table) -> AbstractContextManager[Table]:
    return nullcontext(table)


def _text(source: Source) -> Table | Iterable[Item]:
    if looks_like_json((unicode := source.as_json()).head):
        return _json(unicode)
    if not source.head:
        raise FormatError("It is cut off or damaged." if source.damage else "It is empty.")
    return delimited_table(source) or PlainText(source)


def _json(source: Source) -> Table | Iterable[Item]:
    if part_name(source.head):
        return read_archive_part(source)
    first = first_posts(source)
    if is_fixture(first):
        return read_fixture(source)
    return read_posts(source, first) if are_known(first, source) else json_table(source)
