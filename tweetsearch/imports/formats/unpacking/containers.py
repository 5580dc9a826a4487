"""The files in a zip, a tar or a folder."""

import math
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from tweetsearch.imports.formats.limits import (
    MAX_MEMBER_NAME,
    MAX_MEMBERS,
    MAX_TAR_HEADERS,
    MAX_ZIP_DIRECTORY,
    MB,
    TAR_HEADER,
)
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import Findings, FormatError, PastLimit
from tweetsearch.imports.formats.unpacking.folders import worth_reading
from tweetsearch.imports.formats.unpacking.sources import (
    COMPRESSED_STREAMS,
    DAMAGE,
    Source,
    check_expansion,
)

Files = Mapping[str, Callable[[], AbstractContextManager[Source]]]
Members = Mapping[str, Callable[[], IO[bytes]]]

UNREADABLE = (*DAMAGE, NotImplementedError, ValueError, OverflowError)
TOO_MANY = f"It holds more than {MAX_MEMBERS:,} files. Unpack it first."
LONG_HEADERS = "Its list of files is damaged, or too large to read. Unpack it first."
MAX_GLOBAL_HEADERS = 100  # `tarfile` copies them for every member


def outermost(stream: IO[bytes], name: str, options: ReadOptions) -> Source:
    """A stream that the caller gave. If it is a file on disk, so are those beside it."""

    def open_beside(other: str) -> IO[bytes] | None:
        with suppress(OSError, TypeError, ValueError, AttributeError):
            return Path(stream.name).with_name(other).open("rb")
        return None

    return Source(stream, name, options, Findings(), stream, open_beside=open_beside)


@contextmanager
def on_disk(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    try:
        stream = path.open("rb")
    except OSError as error:
        raise FormatError(f"It cannot be opened: {error.strerror}.") from error
    with stream:
        yield outermost(stream, Path(name).name, options)


@contextmanager
def seekable(source: Source) -> Iterator[IO[bytes]]:
    """Archives are read by seeking, which compressed data does slowly."""
    if not source.layers:
        source.stream.seek(0)
        yield source.stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(source.bytes(), copy)
        copy.seek(0)
        yield copy


class _Metered:
    """A stream that refuses to read past an allowance. The libraries trust a header's own size."""

    def __init__(self, stream: IO[bytes], allowance: float) -> None:
        self.stream = stream
        self.allowance = allowance

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def read(self, size: int = -1) -> bytes:
        if size > self.allowance:
            raise PastLimit(LONG_HEADERS)
        data = self.stream.read(size if size >= 0 else MB)
        self.allowance -= len(data)
        return data


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    metered = _Metered(stream, MAX_ZIP_DIRECTORY)
    try:
        return zipfile.ZipFile(cast("IO[bytes]", metered))
    except UNREADABLE as error:
        raise FormatError(f"The zip is cut off or damaged ({error}).") from error
    finally:
        metered.allowance = math.inf


def zip_files(source: Source, archive: zipfile.ZipFile) -> Files:
    def open_member(name: str) -> IO[bytes]:
        check_zipped([archive.getinfo(name)])
        try:
            return archive.open(name)
        except UNREADABLE as error:
            raise FormatError(f"The zip is cut off or damaged ({error}).") from error

    names = (name for name in archive.namelist() if not name.endswith("/"))
    files = _files(source, {name: partial(open_member, name) for name in names})
    check_zipped([archive.getinfo(name) for name in files])
    return files


def check_zipped(members: list[zipfile.ZipInfo]) -> None:
    """Refuse on the sizes that the zip declares; `zipfile` reads no further than those."""
    if len(members) > MAX_MEMBERS:
        raise PastLimit(TOO_MANY)
    packed = sum(member.compress_size for member in members)
    check_expansion(sum(member.file_size for member in members), packed)
    if any(member.flag_bits & 1 for member in members):
        raise FormatError("The zip is protected by a password. Unpack it first.")
    # `zipfile` unpacks the other methods without a bound on memory.
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise FormatError("The zip uses an unusual compression method. Unpack it first.")


def tar_files(source: Source, stream: IO[bytes]) -> Files:
    """Its regular files, up to any damage. Links are not followed, and nothing is extracted."""
    members: dict[str, Callable[[], IO[bytes]]] = {}
    size = 0
    metered = _Metered(stream, MAX_TAR_HEADERS)
    try:
        archive = tarfile.TarFile(fileobj=cast("IO[bytes]", metered))
        for number, member in enumerate(archive):
            if number == MAX_MEMBERS:
                raise PastLimit(TOO_MANY)
            if member.issparse() or len(archive.pax_headers) > MAX_GLOBAL_HEADERS:
                raise PastLimit(LONG_HEADERS)
            member.pax_headers = {}
            metered.allowance = min(metered.allowance + TAR_HEADER, MAX_TAR_HEADERS)
            if member.isfile():
                check_expansion(size := size + member.size, stream.tell())
                opener = partial(archive.extractfile, member)
                members[member.name.removeprefix("./")] = cast("Callable[[], IO[bytes]]", opener)
    except RecursionError:  # headers that only announce further headers
        raise PastLimit(LONG_HEADERS) from None
    except UNREADABLE as error:
        source.damage.add(str(error))
    metered.allowance = math.inf
    # A compressed tar is one layer, as a zip is.
    is_compressed = isinstance(source.stream, COMPRESSED_STREAMS)
    return _files(replace(source, layers=source.layers - is_compressed), members)


def _files(source: Source, members: Members) -> Files:
    def open_beside(name: str, other: str) -> IO[bytes] | None:
        opener = members.get(str(PurePosixPath(name).parent / other))
        return opener() if opener else None

    @contextmanager
    def opened(name: str) -> Iterator[Source]:
        with members[name]() as stream:
            inner = source.inner(stream, PurePosixPath(name).name)
            yield replace(inner, open_beside=partial(open_beside, name))

    if any(len(name) > MAX_MEMBER_NAME for name in members):
        raise PastLimit(LONG_HEADERS)
    return {name: partial(opened, name) for name in worth_reading(list(members))}
