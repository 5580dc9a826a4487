"""Keep an upload's files in the database, one after the other, until its import ends."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from tweetsearch.corpus.backends import backend
from tweetsearch.imports.files import InputFile
from tweetsearch.imports.models import Chunk, Import

CHUNK_BYTES = 4 * 2**20
# These keep their names, so that an X archive's tweets.js finds its account.js.
ARCHIVE_PART = re.compile(r"[a-z0-9_-]{1,50}\.js")


def keep(source: Import, files: Iterable[InputFile]) -> None:
    """Store the files, one short write at a time."""
    for number, data in enumerate(_in_chunks(files)):
        chunk = Chunk(upload=source, number=number, data=data)
        with backend().pacing():
            # A chunk that is there already is the same: an import is known by its checksums.
            Chunk.objects.bulk_create([chunk], ignore_conflicts=True)


def is_kept(source: Import) -> bool:
    return 0 < source.size <= source.chunks.count() * CHUNK_BYTES


@contextmanager
def opened(source: Import) -> Iterator[list[Path]]:
    """A copy on disk of each file."""
    stored = (Chunk.objects.filter(pk=pk).values_list("data", flat=True) for pk in _keys(source))
    chunks, rest = (memoryview(data) for found in stored for data in found), memoryview(b"")
    with tempfile.TemporaryDirectory(prefix=_prefix(source), dir=settings.DATA_DIR) as folder:
        paths = []
        for number, file in enumerate(source.files):
            name = file["name"] if ARCHIVE_PART.fullmatch(file["name"]) else str(number)
            paths.append(Path(folder, name))
            with paths[-1].open("wb") as copy:
                while (size := file["size"] - copy.tell()) and (rest := rest or next(chunks, rest)):
                    rest = rest[copy.write(rest[:size]) :]
        yield paths


def discard(source: Import) -> None:
    for pk in _keys(source):
        with backend().pacing():
            Chunk.objects.filter(pk=pk).delete()
    for left_by_a_killed_worker in settings.DATA_DIR.glob(f"{_prefix(source)}*"):
        shutil.rmtree(left_by_a_killed_worker, ignore_errors=True)


def _in_chunks(files: Iterable[InputFile]) -> Iterator[bytes]:
    waiting = bytearray()
    for block in (block for file in files for block in file.blocks()):
        waiting += block
        while len(waiting) >= CHUNK_BYTES:
            yield bytes(waiting[:CHUNK_BYTES])
            del waiting[:CHUNK_BYTES]
    if waiting:
        yield bytes(waiting)


def _keys(source: Import) -> list[int]:
    return list(source.chunks.values_list("pk", flat=True))


def _prefix(source: Import) -> str:
    return f"upload-{source.pk}-"
