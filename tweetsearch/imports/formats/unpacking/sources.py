"""A file's bytes and text, however it was packed, readable from the start as often as needed."""

from __future__ import annotations

import bz2
import gzip
import io
import json
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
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

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CHUNK = 2**16
# Dumps are often packed with `zstd --long=31`, which is refused by default.
LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}
DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](?:1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18": partial(zstd.open, options=LONG_WINDOW),
}
COMPRESSED_STREAMS = (gzip.GzipFile, bz2.BZ2File, lzma.LZMAFile, zstd.ZstdFile)
COMPRESSED_NAME = re.compile(r"\.(?:gz|bz2|xz|zstd?)$", re.IGNORECASE)
DAMAGE = (
    *(EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError),
    *(zipfile.BadZipFile, tarfile.TarError),
)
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


@dataclass
class Source:
    """A file, or a file within one. `outermost` is the stream that the caller gave."""

    stream: IO[bytes]
    name: str
    options: ReadOptions
    findings: Findings
    outermost: IO[bytes]
    layers: int = 0
    damage: set[str] = field(default_factory=set)  # what its unpacking has met so far
    open_beside: Callable[[str], IO[bytes] | None] = lambda _name: None

    @classmethod
    def of(cls, stream: IO[bytes]) -> Source:
        return cls(stream, "", ReadOptions(), Findings(), stream)

    def inner(self, stream: IO[bytes], name: str) -> Source:
        if self.layers == MAX_LAYERS:
            raise PastLimit(f"It has archives nested more than {MAX_LAYERS} deep. Unpack it first.")
        return replace(self, stream=stream, name=name, layers=self.layers + 1, damage=set())

    def decompressed(self) -> Source:
        start = self.bytes().read(10)
        for signature, decompress in DECOMPRESSORS.items():
            if re.match(signature, start):
                self.stream.seek(0)
                name = COMPRESSED_NAME.sub("", self.name)
                return self.inner(decompress(self.stream), name).decompressed()
        return self

    @contextmanager
    def beside(self, name: str) -> Iterator[Source | None]:
        """The JSON file of that name in the same folder, if there is one."""
        if (stream := self.open_beside(name)) is None:
            yield None
            return
        with stream:
            outermost = self.outermost if self.layers else stream
            yield replace(
                self, stream=stream, name=name, outermost=outermost, damage=set()
            ).as_json()

    def bytes(self) -> io.BufferedReader:
        return io.BufferedReader(_Guarded(self), CHUNK)

    def text(self) -> io.TextIOWrapper:
        """The text from its start, with every kind of line end as a line feed."""
        try:
            return io.TextIOWrapper(self.bytes(), self.encoding, errors="replace")
        except LookupError:
            raise FormatError(f"There is no text encoding called {self.encoding}.") from None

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
            raise FormatError(f"It is not text, a table or an archive, but {guess['mime_type']}.")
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


def check_expansion(unpacked: int, packed: int) -> None:
    if unpacked > max(FREE_EXPANSION, MAX_EXPANSION * packed):
        raise PastLimit(
            f"It unpacks to more than {MAX_EXPANSION} times its size, which no tweet file does."
        )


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
            if not self.given:
                self.source.stream.seek(0)
            data = b"" if self.ended else self.read_some(min(len(buffer), CHUNK))
        except MemoryError:  # xz and Zstandard ask for the window that their header names
            raise PastLimit(
                "It takes more memory to unpack than there is. Unpack it first."
            ) from None
        except DAMAGE as error:
            if not self.source.layers:
                raise
            self.source.damage.add(str(error))
            self.ended = True
            return 0
        self.given += len(data)
        if self.given > FREE_EXPANSION:
            check_expansion(self.given, self.source.outermost.tell())
        buffer[: len(data)] = data
        return len(data)
