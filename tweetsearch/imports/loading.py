"""The job that reads one file into its collection, from wherever an earlier attempt stopped."""

import hashlib
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from tweetsearch.corpus import store
from tweetsearch.corpus.models import Load
from tweetsearch.corpus.store import Batch
from tweetsearch.imports import uploads
from tweetsearch.imports.batching import batched, records_in
from tweetsearch.imports.dry_run import DryRun
from tweetsearch.imports.formats import (
    AmbiguousDates,
    FormatError,
    Item,
    Reading,
    Rejected,
    UnknownLayout,
    preview,
    read,
)
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.receipts import Receipt
from tweetsearch.jobs.running import Failure, Run
from tweetsearch.wording import printable

DELETED = "The collection was deleted meanwhile."
LARGE_FILE = 4 * 2**20  # Below this, a second process takes longer to start than it saves.
PREVIEW_LENGTH = 140
MAX_REJECTIONS = 100_000  # kept for each file; all are counted


def import_file(run: Run, import_id: int, path: str | None = None) -> None:
    """Read the file at the percent-encoded `path`, or else the one that was uploaded."""
    try:
        source = Import.objects.select_related("collection").get(pk=import_id)
        if source.stage in (Import.Stage.LOADING, Import.Stage.CHECKING):
            with _opened(run, source, path) as stream:
                _read(run, source, stream, may_ask=not path)
    except ObjectDoesNotExist as error:
        raise Failure(DELETED) from error
    except (FormatError, OSError) as error:
        uploads.discard(source)
        raise Failure(printable(str(error))) from error
    if source.stage == Import.Stage.LOADED:
        uploads.discard(source)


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


def _read(run: Run, source: Import, stream: IO[bytes], *, may_ask: bool) -> None:
    try:
        (_check if source.dry_run else _load)(run, source, stream)
    except (UnknownLayout, AmbiguousDates) as error:
        if not may_ask:
            raise
        question = "dates" if isinstance(error, AmbiguousDates) else "columns"
        source.preview = {"question": question, "message": printable(str(error))}
        source.preview |= _preview(source, stream)
        _advance(run, source, Import.Stage.ASKING)


def _preview(source: Import, stream: IO[bytes]) -> dict[str, Any]:
    if not (table := preview(stream, Path(source.name).name, source.read_options)):
        return {}
    return {
        "columns": [_cell(name) for name in table.columns],
        "rows": [[_cell(cell) for cell in row] for row in table.rows],
        "mapping": {name: _cell(column) for name, column in table.mapping.items()},
    }


def _cell(text: str) -> str:
    return printable(" ".join(text[:PREVIEW_LENGTH].split()))


def _load(run: Run, source: Import, stream: IO[bytes]) -> None:
    reading, receipt = read(stream, Path(source.name).name, source.read_options), source.receipt
    with closing(_analysed(islice(reading, receipt.read, None), source.size)) as batches:
        for batch, items in batches:
            with store.turn(source.collection):
                _report(run, source, stream, receipt.read + len(items))
                source.load = source.load or Load.objects.create(collection=source.collection)
                _record(source, receipt, items, store.save(source.load, batch))
    with store.turn(source.collection):
        _conclude(run, source, receipt, reading, Import.Stage.LOADED)
        store.finish(source.collection)


def _analysed(items: Iterable[Item], size: int) -> Generator[tuple[Batch, list[Item]], None, None]:
    batches = ((Batch(records_in(some)), some) for some in batched(items))
    if size > LARGE_FILE and (os.cpu_count() or 1) > 1:
        return store.analysed_aside(batches)
    return ((batch.analysed(), some) for batch, some in batches)


def _check(run: Run, source: Import, stream: IO[bytes]) -> None:
    """A dry run keeps the upload, for the real one. Interrupted, it starts again."""
    reading, receipt = read(stream, Path(source.name).name, source.read_options), Receipt()
    source.rejections.all().delete()
    with closing(DryRun(source.collection)) as dry_run:
        for items in batched(reading):
            tally = dry_run.save(records_in(items))
            with transaction.atomic():
                _report(run, source, stream, receipt.read + len(items))
                _record(source, receipt, items, tally)
    source.preview = _preview(source, stream)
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
    source.save(update_fields=["stage", "outcome", "preview"])
