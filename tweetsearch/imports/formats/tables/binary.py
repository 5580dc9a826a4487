"""The tables in xlsx workbooks and Parquet files.

A few kilobytes of either can make its library ask for gigabytes, in more ways than could be checked
beforehand. So `converter` reads them in a process of its own, which is stopped past the limits.
"""

import errno
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import orjson
import psutil

from tweetsearch.imports.formats.cleaning.values import as_text
from tweetsearch.imports.formats.jsonposts.parsing import TOO_LARGE, Value, is_too_large
from tweetsearch.imports.formats.limits import (
    CONVERTER_GROWTH,
    CONVERTER_MEMORY,
    MAX_COLUMNS,
    MAX_MEMBERS,
    MAX_WORKBOOK,
    MB,
)
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import FormatError, PastLimit, Rejected, reject
from tweetsearch.imports.formats.tables import converter
from tweetsearch.imports.formats.tables.headers import Table, find_table
from tweetsearch.imports.formats.tables.objects import object_table
from tweetsearch.imports.formats.unpacking.containers import check_zipped, on_disk
from tweetsearch.imports.formats.unpacking.sources import Source, check_expansion

WATCH_SECONDS = 0.01  # in which a process can fill some tens of megabytes
NAMES = {"xlsx": "workbook", "parquet": "Parquet file"}
NEEDS_PYARROW = (
    "It is a Parquet file, which needs TweetSearch's optional extra, tweetsearch[parquet]. "
    "Install it with `pip install pyarrow` or, in a clone, "
    "`.uv/bin/uv sync --inexact --extra parquet`."
)


@contextmanager
def sheets(
    source: Source, archive: zipfile.ZipFile, stream: IO[bytes]
) -> Iterator[dict[str, Table]]:
    """The table on each sheet that is not empty."""
    check_zipped(archive.infolist())
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK:
        raise PastLimit(f"The workbook unpacks to over {MAX_WORKBOOK // MB} MB. Save it as CSV.")
    with _converted("xlsx", stream) as files:
        yield {
            _heading(file): table
            for file in files
            if (table := find_table(partial(_rows, file, lambda row: row[:MAX_COLUMNS]), source))
        }


@contextmanager
def parquet_table(stream: IO[bytes]) -> Iterator[Table]:
    if not find_spec("pyarrow"):
        raise FormatError(NEEDS_PYARROW)
    with _converted("parquet", stream) as (file,):
        names = _heading(file)
        yield object_table(partial(_rows, file, lambda row: dict(zip(names, row, strict=True))))


def _heading(file: Path) -> Any:
    if is_too_large(line := next(_lines(file))):
        raise PastLimit("The names of its sheets or columns are too long.")
    return orjson.loads(line)


def _rows(file: Path, arranged: Callable[[list[Any]], Any]) -> Iterator[Value | Rejected]:
    for number, line in islice(enumerate(_lines(file)), 1, None):
        if is_too_large(line):
            yield reject(f"row {number}", TOO_LARGE, line)
        else:
            cells = orjson.loads(line)
            yield f"row {number}", arranged(cells), "\t".join(map(as_text, cells))


def _lines(file: Path) -> Iterator[str]:
    with on_disk(file, file.name, ReadOptions(encoding="utf-8")) as source:
        yield from source.lines()


@contextmanager
def _converted(kind: str, stream: IO[bytes]) -> Iterator[list[Path]]:
    """The files that `converter` writes, in order."""
    with TemporaryDirectory() as scratch:
        given, folder = Path(scratch, "given"), Path(scratch, "tables")
        folder.mkdir()
        stream.seek(0)
        with given.open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        _convert(kind, given, folder)
        given.unlink()
        yield sorted(folder.iterdir(), key=lambda file: int(file.name))


def _convert(kind: str, given: Path, folder: Path) -> None:
    packed = given.stat().st_size
    command = [sys.executable, "-P", converter.__file__, kind, str(given), str(folder)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, errors="replace") as process:
        try:
            complaint = None
            while complaint is None:
                with suppress(subprocess.TimeoutExpired):
                    complaint = process.communicate(timeout=WATCH_SECONDS)[1].strip()
                _check_limits(process.pid if complaint is None else None, folder, packed)
        finally:
            process.kill()
    if os.strerror(errno.ENOSPC) in complaint:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if process.returncode:
        cause = complaint.rpartition("\n")[2] or "its reader was stopped"
        raise FormatError(f"The {NAMES[kind]} is cut off or damaged ({cause}).")


def _check_limits(pid: int | None, folder: Path, packed: int) -> None:
    allowed = max(CONVERTER_MEMORY, CONVERTER_GROWTH * packed)
    with suppress(psutil.NoSuchProcess):
        if pid and psutil.Process(pid).memory_info().rss > allowed:
            raise PastLimit(
                f"It takes over {allowed // MB:,} MB of memory to unpack. "
                "If it holds tweets, save them as CSV."
            )
    sizes = [file.stat().st_size for file in folder.iterdir()]
    if len(sizes) > MAX_MEMBERS:
        raise PastLimit(f"It has more than {MAX_MEMBERS:,} sheets.")
    check_expansion(sum(sizes), packed)
