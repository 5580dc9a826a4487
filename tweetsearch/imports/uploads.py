"""Keep an uploaded file in the database until its import ends."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings

from tweetsearch.corpus import store
from tweetsearch.imports.models import Chunk, Import

CHUNK_BYTES = 4 * 2**20


def keep(source: Import, stream: IO[bytes]) -> None:
    """Store the file, one short write at a time."""
    discard(source)
    stream.seek(0)
    while data := stream.read(CHUNK_BYTES):
        Chunk.objects.create(upload=source, data=data)
        store.give_way()


@contextmanager
def opened(source: Import) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
        for pk in _keys(source):
            copy.writelines(Chunk.objects.filter(pk=pk).values_list("data", flat=True))
        copy.seek(0)
        yield copy


def discard(source: Import) -> None:
    for pk in _keys(source):
        Chunk.objects.filter(pk=pk).delete()
        store.give_way()


def _keys(source: Import) -> list[int]:
    return list(source.chunks.order_by("pk").values_list("pk", flat=True))
