"""Read a file, or all the files of a folder or an archive, as one run of items."""

import os
from collections.abc import Generator, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import partial
from pathlib import Path
from typing import IO

from tweetsearch.imports.formats.cleaning.own_columns import check_offered
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import (
    Findings,
    FormatError,
    Item,
    Preview,
    Question,
)
from tweetsearch.imports.formats.parts import PartReader, with_posts
from tweetsearch.imports.formats.unpacking.containers import Files, on_disk, outermost
from tweetsearch.imports.formats.unpacking.folders import find_files

DEFAULTS = ReadOptions()


class Reading:
    """The items of some files, in the same order every time. Iterating reads from the start.

    Iterating raises FormatError if nothing can be read. The properties are complete at its end.
    """

    def __init__(self, files: Files, options: ReadOptions) -> None:
        self._files = files
        self._options = options
        self._findings = Findings()
        self._started = ExitStack()
        self._finished = 0  # bytes
        self._current: IO[bytes] | None = None
        self.unread: dict[str, str] = {}  # the files that were left out, and why

    def __iter__(self) -> Iterator[Item]:
        self._findings = findings = Findings()
        items = with_posts(self._started.enter_context(closing(self._items(findings))))
        first = next(items)
        check_offered(self._options.keep, list(findings.offered))
        yield first
        yield from items

    @property
    def format(self) -> str:
        return ", ".join(self._findings.formats)

    @property
    def warnings(self) -> list[str]:
        return self._findings.warnings()

    @property
    def columns(self) -> dict[str, str]:
        """For tables, the column that each field was read from."""
        return self._findings.columns

    @property
    def kept(self) -> list[str]:
        return list(self._findings.kept)

    @property
    def left_out(self) -> dict[str, list[str]]:
        """The columns that were neither used nor kept, each with a few of its values."""
        return self._findings.left_out

    @property
    def bytes_read(self) -> int:
        return self._finished + (self._current.tell() if self._current else 0)

    def preview(self) -> Preview | None:
        """The top of the table that raises a question, or else of the first, if there is one."""
        findings = Findings()
        try:
            with closing(self._items(findings)) as items:
                next(items, None)
        except Question as question:
            return question.preview
        except FormatError:
            return None
        return findings.preview

    def close(self) -> None:
        """Close the files that an unfinished iteration holds open."""
        self._started.close()

    def _items(self, findings: Findings) -> Generator[Item, None, None]:
        reader = PartReader(self._options, findings)
        names, self.unread = reader.readable(self._files)
        self._finished = 0
        for name in names:
            with self._files[name]() as source:
                self._current = source.stream
                try:
                    yield from reader.items(source, name if len(self._files) > 1 else None)
                finally:
                    self._current = None
                self._finished += source.stream.seek(0, os.SEEK_END)


def read(stream: IO[bytes], name: str, options: ReadOptions = DEFAULTS) -> Reading:
    """Read a seekable stream."""
    return Reading({name: lambda: nullcontext(outermost(stream, name, options))}, options)


def read_files(
    files: Mapping[str, Path], options: ReadOptions = DEFAULTS
) -> AbstractContextManager[Reading]:
    """Read files as those of a zip are read. The keys are their names in messages."""
    parts = {name: partial(on_disk, path, name, options) for name, path in files.items()}
    return closing(Reading(parts, options))


def read_path(path: Path, options: ReadOptions = DEFAULTS) -> AbstractContextManager[Reading]:
    """Read a file or a folder."""
    if not path.exists():
        raise FormatError("It cannot be opened: there is no such file or folder.")
    folder = path if path.is_dir() else path.parent
    files = {file.relative_to(folder).as_posix(): file for file in find_files([path])}
    return read_files(files, options)


def preview(stream: IO[bytes], name: str, options: ReadOptions = DEFAULTS) -> Preview | None:
    return read(stream, name, options).preview()
