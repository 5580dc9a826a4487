"""Keep an uploaded file in the database until its import ends."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings

from tweetsearch.corpus.backends import backend
from tweetsearch.imports.models import Chunk, Import

CHUNK_BYTES = 4 * 2**20


def keep(source: Import, stream: IO[bytes]) -> None:
    """Store the file, one short write at a time."""
    stream.seek(0)
    for number, data in enumerate(iter(lambda: stream.read(CHUNK_BYTES), b"")):
        chunk = Chunk(upload=source, number=number, data=data)
        with backend().taking_turns():
            # A chunk that is there already is the same: an import is known by its checksum.
            Chunk.objects.bulk_create([chunk], ignore_conflicts=True)


def is_kept(source: Import) -> bool:
    return 0 < source.size <= source.chunks.count() * CHUNK_BYTES


@contextmanager
def opened(source: Import) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
        for pk in _keys(source):
            copy.writelines(Chunk.objects.filter(pk=pk).values_list("data", flat=True))
        copy.seek(0)
        yield copy


def discard(source: Import) -> None:
    for pk in _keys(source):
        with backend().taking_turns():
            Chunk.objects.filter(pk=pk).delete()


def _keys(source: Import) -> list[int]:
    return list(source.chunks.values_list("pk", flat=True))
