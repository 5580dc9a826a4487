"""A file's bytes and text, however it was packed, readable from the start as often as needed."""

from __future__ import annotations

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO, Any

import chardet

from tweetsearch.imports.formats.limits import (
    FREE_EXPANSION,
    MAX_EXPANSION,
    MAX_LAYERS,
    MAX_RECORD,
    MB,
)
from tweetsearch.imports.formats.options import ReadOptions
from tweetsearch.imports.formats.outcomes import Findings, FormatError, PastLimit

CHUNK = 2**16
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile)
# What spreadsheets and shells write. A longer list only adds wrong guesses on short files.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1256", "mac-roman", "cp932", "cp949", "gb18030"),
)
# Without the undo, merging would keep the garbled texts, which are longer.
GUESSED = (
    "The text is not valid UTF-8, and was read as {}. If its letters look wrong, undo this import "
    "and load the file with its encoding named (--encoding). Try UTF-8 first: one damaged line "
    "can mislead the guess."
)
TOO_PACKED = f"It unpacks to more than {MAX_EXPANSION} times its size, which no tweet file does."


@dataclass
class Source:
    """A file, or a file within one. `outermost` is the stream that the caller gave."""

    stream: IO[bytes] | io.BufferedIOBase
    name: str
    options: ReadOptions
    findings: Findings
    outermost: IO[bytes]
    layers: int = 0
    damaged: bool = False
    beside: Callable[[str], Source | None] = lambda _name: None  # opens a file next to this one

    @classmethod
    def of(cls, stream: IO[bytes]) -> Source:
        return cls(stream, "", ReadOptions(), Findings(), stream)

    def inner(self, stream: IO[bytes] | io.BufferedIOBase, name: str) -> Source:
        if self.layers == MAX_LAYERS:
            raise PastLimit(f"It has archives nested more than {MAX_LAYERS} deep. Unpack it first.")
        return replace(self, stream=stream, name=name, layers=self.layers + 1, damaged=False)

    def bytes(self) -> io.BufferedReader:
        self.stream.seek(0)
        return io.BufferedReader(_Guarded(self), CHUNK)

    def text(self) -> io.TextIOWrapper:
        """The text from its start, with every kind of line end as a line feed."""
        encoding = self.encoding  # first, because finding it out moves the stream
        try:
            return io.TextIOWrapper(self.bytes(), encoding, errors="replace")
        except LookupError:
            raise FormatError(f"There is no text encoding called {encoding}.") from None

    def as_json(self) -> Source:
        """JSON is Unicode by its specification, so its encoding is never guessed."""
        encoding = self.options.encoding or json.detect_encoding(self.bytes().read(4))
        return replace(self, options=replace(self.options, encoding=encoding))

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        guess = chardet.detect(
            self.bytes().read(MB), max_bytes=MB, include_encodings=ENCODINGS, compat_names=False
        )
        if guess["encoding"] is None:
            raise FormatError(f"It is not text, gzip, zip or xlsx, but {guess['mime_type']}.")
        if not guess["encoding"].startswith(("ascii", "utf")):
            self.findings.remarks[GUESSED.format(guess["encoding"])] = None
        return guess["encoding"].replace("ascii", "utf-8")

    @cached_property
    def head(self) -> str:
        """Enough of the text to recognise the format."""
        try:
            return self.text().read(CHUNK).replace("\0", "").lstrip("\ufeff \t\n")
        except UnicodeError as error:
            raise FormatError(f"It cannot be read as {self.encoding}: {error}.") from error

    def lines(self) -> Iterator[str]:
        """Each line. One that is past the limit comes cut, but still past the limit."""
        readline = self.text().readline
        while line := readline(MAX_RECORD + 1):
            rest = line
            while len(rest) > MAX_RECORD and not rest.endswith("\n"):
                rest = readline(MAX_RECORD + 1)
            yield line


class _Guarded(io.RawIOBase):
    """Ends early at damage, stops a decompression bomb, and leaves the stream open."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.read_some = getattr(source.stream, "read1", source.stream.read)
        self.given = 0
        self.ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = b"" if self.ended else self.read_some(min(len(buffer), CHUNK))
        except DAMAGE:
            self.source.damaged = self.ended = True
            return 0
        self.given += len(data)
        if self.given > max(FREE_EXPANSION, MAX_EXPANSION * self.source.outermost.tell()):
            raise PastLimit(TOO_PACKED)
        buffer[: len(data)] = data
        return len(data)
