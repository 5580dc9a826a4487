"""The job that reads one file into its collection, from wherever an earlier attempt stopped."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO
from urllib.parse import unquote_to_bytes

from django.db import transaction

from tweetsearch.corpus import store
from tweetsearch.corpus.models import Load
from tweetsearch.imports import uploads
from tweetsearch.imports.batching import batched, records_in
from tweetsearch.imports.formats import (
    AmbiguousDates,
    FormatError,
    Item,
    Reading,
    Rejected,
    UnknownLayout,
    read,
)
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.naming import printable
from tweetsearch.imports.receipts import Receipt
from tweetsearch.imports.rehearsal import Rehearsal
from tweetsearch.jobs.running import Failure, Run, Stopped

MAX_REJECTIONS = 100_000  # kept for each file; all are counted


def import_file(run: Run, import_id: int, path: str | None = None) -> None:
    """Read the file at the percent-encoded `path`, or else the one that was uploaded."""
    if not (source := Import.objects.filter(pk=import_id).first()):
        raise Stopped  # Its collection has been deleted.
    try:
        with _opened(run, source, path) as stream:
            (_check if source.dry_run else _load)(run, source, stream)
    except (FormatError, OSError) as error:
        if isinstance(error, UnknownLayout | AmbiguousDates) and not path:
            _advance(run, source, Import.Stage.ASKING)
        else:
            uploads.discard(source)
        raise Failure(printable(str(error))) from error


def checksum(stream: IO[bytes]) -> str:
    digest = hashlib.sha256()
    stream.seek(0)
    while block := stream.read(2**20):
        digest.update(block)
    return digest.hexdigest()


def rejections_to_keep(receipt: Receipt, items: Sequence[Item]) -> list[Rejected]:
    """Of a batch that the receipt has yet to count."""
    room = max(0, MAX_REJECTIONS - receipt.rejected)
    return [item for item in items if isinstance(item, Rejected)][:room]


@contextmanager
def _opened(run: Run, source: Import, path: str | None) -> Iterator[IO[bytes]]:
    on_disk = path and Path(os.fsdecode(unquote_to_bytes(path)))
    with on_disk.open("rb") if on_disk else uploads.opened(source) as stream:
        # The command that starts a job for a path has only just taken the checksum.
        if (run.job.attempts > 1 or not path) and checksum(stream) != source.checksum:
            raise Failure("The file has changed or gone since the import began. Load it again.")
        yield stream


def _load(run: Run, source: Import, stream: IO[bytes]) -> None:
    reading, receipt = read(stream, Path(source.name).name, source.read_options), source.receipt
    for items in batched(islice(reading, receipt.read, None)):
        batch = store.Batch(records_in(items))
        with transaction.atomic():
            _report(run, source, stream, receipt.read + len(items))
            source.load = source.load or Load.objects.create(collection=source.collection)
            _record(source, receipt, items, store.save(source.load, batch))
        store.give_way()
    with transaction.atomic():
        _conclude(run, source, receipt, reading, Import.Stage.LOADED)
        store.finish(source.collection)
    uploads.discard(source)


def _check(run: Run, source: Import, stream: IO[bytes]) -> None:
    """A dry run keeps the upload, for the real one. Interrupted, it starts again."""
    reading, receipt = read(stream, Path(source.name).name, source.read_options), Receipt()
    source.rejections.all().delete()
    with closing(Rehearsal(source.collection)) as rehearsal:
        for items in batched(reading):
            tally = rehearsal.save(records_in(items))
            with transaction.atomic():
                _report(run, source, stream, receipt.read + len(items))
                _record(source, receipt, items, tally)
    _conclude(run, source, receipt, reading, Import.Stage.CHECKED)


def _report(run: Run, source: Import, stream: IO[bytes], count: int) -> None:
    run.progress(min(stream.tell(), source.size), source.size, f"{count:,} read from {source}")


def _record(source: Import, receipt: Receipt, items: Sequence[Item], tally: store.Tally) -> None:
    Rejection.objects.bulk_create(
        Rejection(
            source=source,
            where=printable(item.where),
            reason=printable(item.reason),
            excerpt=item.excerpt,
        )
        for item in rejections_to_keep(receipt, items)
    )
    receipt.count(items, tally)
    source.outcome = asdict(receipt)
    source.save(update_fields=["load", "outcome"])


def _conclude(run: Run, source: Import, receipt: Receipt, reading: Reading, stage: str) -> None:
    receipt.format, receipt.warnings = reading.format, list(map(printable, reading.warnings))
    source.outcome = asdict(receipt)
    _advance(run, source, stage)


@transaction.atomic
def _advance(run: Run, source: Import, stage: str) -> None:
    run.progress(source.size, source.size)
    source.stage = stage
    source.save(update_fields=["stage", "outcome"])
