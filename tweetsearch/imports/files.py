"""The files of one import, as a command or an upload hands them over."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NotRequired, TypedDict

from tweetsearch.wording import counted, printable


class Listed(TypedDict):
    """What an import remembers of a file. One that is `left_out` could not be read."""

    name: str
    size: int
    sha256: str
    left_out: NotRequired[bool]


@dataclass(frozen=True)
class InputFile:
    """`name` is relative to `folder`, if the file was found in one."""

    name: str
    content: Path | IO[bytes]
    folder: str = ""

    @property
    def path(self) -> Path:
        assert isinstance(self.content, Path)
        return self.content

    def blocks(self) -> Iterator[bytes]:
        with self._opened() as stream:
            stream.seek(0)
            yield from iter(lambda: stream.read(2**20), b"")

    @cached_property
    def listed(self) -> Listed:
        digest, size = hashlib.sha256(), 0
        for block in self.blocks():
            digest.update(block)
            size += len(block)
        return {"name": self.name, "size": size, "sha256": digest.hexdigest()}

    @property
    def checksum(self) -> str:
        return self.listed["sha256"]

    def _opened(self) -> AbstractContextManager[IO[bytes]]:
        content = self.content
        return content.open("rb") if isinstance(content, Path) else nullcontext(content)


def named_apart(
    contents: Iterable[tuple[str, Path | IO[bytes]]], folder: str = ""
) -> list[InputFile]:
    """Files under printable names, no two alike."""
    files: dict[str, InputFile] = {}
    for number, (given, content) in enumerate(contents, 1):
        name = printable(given)
        while name in files:
            name = f"{number}-{name}"
        files[name] = InputFile(name, content, printable(folder))
    return list(files.values())


def paths_of(files: Iterable[InputFile]) -> dict[str, Path]:
    return {file.name: file.path for file in files}


def title(files: Sequence[InputFile]) -> str:
    first, others = files[0], len(files) - 1
    if not others:
        return str(Path(first.folder, first.name))
    return first.folder or f"{first.name} and {counted(others, 'more file')}"


def checksum(files: Sequence[InputFile]) -> str:
    """A file's SHA-256. For several, that of theirs, sorted and one a line."""
    if len(files) == 1:
        return files[0].checksum
    lines = sorted(f"{file.checksum}\n" for file in files)
    return hashlib.sha256("".join(lines).encode()).hexdigest()
