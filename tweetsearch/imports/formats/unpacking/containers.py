"""The parts of a zip or a workbook."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from tweetsearch.imports.formats.limits import (
    FREE_EXPANSION,
    MAX_EXPANSION,
    MAX_MEMBERS,
    MAX_WORKBOOK,
    MB,
)
from tweetsearch.imports.formats.outcomes import FormatError, PastLimit
from tweetsearch.imports.formats.tables.headers import Table, find_table
from tweetsearch.imports.formats.tables.rows import sheet_rows
from tweetsearch.imports.formats.unpacking.folders import worth_reading
from tweetsearch.imports.formats.unpacking.sources import DAMAGE, TOO_PACKED, Source

# By name, a way to open each file or sheet. An empty sheet opens as None.
Parts = dict[str, Callable[[], Source | Table | None]]

UNREADABLE = (*DAMAGE, NotImplementedError, OSError, ValueError, OverflowError)


def is_zip(source: Source) -> bool:
    return source.bytes().read(4) in (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def parts_of(source: Source) -> Iterator[Parts]:
    with ExitStack() as stack:
        stream = source.outermost
        if source.layers:  # a zip is read by seeking, which compressed data does slowly
            stream = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(source.bytes(), stream)
        try:
            archive = stack.enter_context(zipfile.ZipFile(stream))
        except UNREADABLE as error:
            raise FormatError(f"The zip is cut off or damaged ({error}).") from error
        names = [
            member.filename for member in archive.infolist() if not member.filename.endswith("/")
        ]
        if "xl/workbook.xml" in names:
            yield stack.enter_context(_sheets(source, archive, stream))
        elif "[Content_Types].xml" in names or "META-INF/manifest.xml" in names:
            raise FormatError("It is an office document but not xlsx. Save it as xlsx or CSV.")
        else:
            names = worth_reading(list(dict.fromkeys(names)))
            _check([archive.getinfo(name) for name in names])
            yield {name: partial(_member, source, archive, name) for name in names}


def _check(members: list[zipfile.ZipInfo]) -> None:
    """Refuse on the sizes that the zip declares; `zipfile` reads no further than those."""
    if len(members) > MAX_MEMBERS:
        raise PastLimit(f"It holds more than {MAX_MEMBERS:,} files. Unpack it first.")
    packed = sum(member.compress_size for member in members)
    if sum(member.file_size for member in members) > max(FREE_EXPANSION, MAX_EXPANSION * packed):
        raise PastLimit(TOO_PACKED)
    if any(member.flag_bits & 1 for member in members):
        raise FormatError("The zip is protected by a password. Unpack it first.")
    # `zipfile` unpacks the other methods without a bound on memory.
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise FormatError("The zip uses an unusual compression method. Unpack it first.")


def _member(source: Source, archive: zipfile.ZipFile, name: str) -> Source:
    def beside(other: str) -> Source | None:
        path = str(PurePosixPath(name).with_name(other))
        return _member(source, archive, path) if path in archive.NameToInfo else None

    _check([archive.getinfo(name)])
    try:
        member = source.inner(archive.open(name), name)
    except UNREADABLE as error:
        raise FormatError(f"The zip is cut off or damaged ({error}).") from error
    member.beside = beside
    return member


@contextmanager
def _sheets(source: Source, archive: zipfile.ZipFile, stream: IO[bytes]) -> Iterator[Parts]:
    _check(archive.infolist())
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
        raise PastLimit(f"The workbook unpacks to over {MAX_WORKBOOK // MB} MB. Save it as CSV.")
    import openpyxl  # here, because it takes longer to import than all the other readers together

    try:
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    except Exception as error:  # openpyxl lets through whatever damaged XML causes
        raise FormatError(f"The workbook is damaged ({error}).") from error
    with closing(book):
        yield {
            sheet.title: partial(find_table, partial(sheet_rows, sheet), source)
            for sheet in book.worksheets
        }
