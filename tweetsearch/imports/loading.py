"""The job that reads an import's files, from wherever an earlier attempt stopped."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from urllib.parse import unquote_to_bytes

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.models import Collection, Load
from tweetsearch.corpus.storing import store
from tweetsearch.corpus.storing.dry_run import DryRun
from tweetsearch.corpus.storing.store import Batch
from tweetsearch.imports import dry_run, kept_values, previews, undoing, uploads
from tweetsearch.imports.batching import batched, records_in
from tweetsearch.imports.files import InputFile
from tweetsearch.imports.formats import (
    AmbiguousDates,
    FormatError,
    Item,
    Reading,
    UnknownLayout,
    read_files,
)
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.receipts import Quotations, Receipt
from tweetsearch.jobs.running import Failure, Run
from tweetsearch.wording import printable

DELETED = "The collection was deleted meanwhile."
LARGE_FILE = 4 * 2**20  # Below this, a second process takes longer to start than it saves.


def import_file(run: Run, import_id: int, path: list[str] | str | None = None) -> None:
    """Read the files at `path`, which is percent-encoded, or else those that were uploaded."""
    paths = [path] if isinstance(path, str) else path or []
    try:
        source = Import.objects.select_related("collection").get(pk=import_id)
        if source.stage in (Import.Stage.LOADING, Import.Stage.CHECKING):
            with _opened(run, source, paths) as reading:
                _read(run, source, reading, may_ask=not paths)
    except ObjectDoesNotExist as error:
        raise Failure(DELETED) from error
    except (FormatError, OSError) as error:
        if run.renew():  # Otherwise the upload is another attempt's by now.
            uploads.discard(source)
        raise Failure(printable(str(error))) from error
    if source.stage == Import.Stage.LOADED:
        uploads.discard(source)


def hold_off_other_imports() -> None:
    """Until the transaction ends, no other import begins, changes hands or makes a collection."""
    backend().lock("imports")


@contextmanager
def _opened(run: Run, source: Import, quoted: list[str]) -> Iterator[Reading]:
    on_disk = [Path(os.fsdecode(unquote_to_bytes(each))) for each in quoted]
    # The command that starts a job for paths has only just taken the checksums.
    fresh = bool(on_disk) and run.job.attempts == 1
    with nullcontext(on_disk) if on_disk else uploads.opened(source) as paths:
        files = {}
        for file, path in zip(source.files, paths, strict=True):
            if not fresh and InputFile(file["name"], path).checksum != file["sha256"]:
                raise Failure(f"{file['name']} has changed since the import began. Load it again.")
            files[file["name"]] = path
        with read_files(files, source.read_options) as reading:
            yield reading


def _read(run: Run, source: Import, reading: Reading, *, may_ask: bool) -> None:
    try:
        (_check if source.dry_run else _load)(run, source, reading)
    except (UnknownLayout, AmbiguousDates) as error:
        if not may_ask:
            raise
        source.preview = previews.question(error) | previews.table(reading)
        _advance(run, source, Import.Stage.ASKING)


def _check(run: Run, source: Import, reading: Reading) -> None:
    """A dry run keeps the upload, for the real one. Interrupted, it starts again."""
    with closing(DryRun(Collection.objects.named(source.destination).first())) as counter:
        receipt, quotations = dry_run.check(
            reading, counter, lambda count: _show_progress(run, source, reading, count)
        )
    source.outcome = asdict(receipt)
    source.preview = previews.after_dry_run(reading, receipt)
    with transaction.atomic():
        _advance(run, source, Import.Stage.CHECKED)
        _quote(source, quotations)


def _load(run: Run, source: Import, reading: Reading) -> None:
    receipt = source.receipt
    with closing(_analysed(islice(reading, receipt.read, None), source.size)) as batches:
        for batch, items in batches:
            with _transaction(run, source, storing=bool(batch.records)):
                _show_progress(run, source, reading, receipt.read + len(items))
                tally = store.save(source.load, batch) if source.load else store.Tally(0, 0, 0)
                _record(source, receipt, items, tally)
    receipt.conclude(reading)
    if source.load and receipt.kept_columns:
        receipt.other_values = kept_values.count(source.load)
    source.outcome = asdict(receipt)
    for file in source.files:
        if file["name"] in reading.unread:
            file["left_out"] = True
    with _transaction(run, source, storing=True):
        _advance(run, source, Import.Stage.LOADED)
        assert source.collection
        store.finish(source.collection)


def _analysed(items: Iterable[Item], size: int) -> Generator[tuple[Batch, list[Item]], None, None]:
    batches = ((Batch(records_in(some)), some) for some in batched(items))
    if size > LARGE_FILE and (os.cpu_count() or 1) > 1:
        return store.analysed_aside(batches)
    return ((batch.analysed(), some) for batch, some in batches)


@contextmanager
def _transaction(run: Run, source: Import, *, storing: bool) -> Iterator[None]:
    """A transaction. Before the first that stores anything, a file may yet be refused, so only
    then are the replaced imports undone and the collection made."""
    first = storing and not source.load
    if first:
        for earlier in Import.objects.filter(pk__in=source.replaces):
            run.progress(0, 0, f"Undoing {earlier}")
            undoing.begin_undo(earlier)
            undoing.undo(earlier, run.progress)
    with backend().pacing(), transaction.atomic():
        if first:
            source.collection = source.collection or _new_collection(source)
            with store.locked(source.collection):
                source.load = Load.objects.create(collection=source.collection)
        with store.locked(source.collection) if source.collection else nullcontext():
            yield


def _new_collection(source: Import) -> Collection:
    hold_off_other_imports()
    source.refresh_from_db(fields=["sign_in_only"])
    named = Collection.objects.named(source.collection_name)
    collection = named.first() or Collection.objects.create(name=source.collection_name)
    if source.sign_in_only:
        named.update(public=False)
    return collection


def _show_progress(run: Run, source: Import, reading: Reading, count: int) -> None:
    done = min(reading.bytes_read, source.size)
    run.progress(done, source.size, f"{count:,} read from {source}")


def _record(source: Import, receipt: Receipt, items: Sequence[Item], tally: store.Tally) -> None:
    _quote(source, receipt.count(items, tally))
    source.outcome = asdict(receipt)
    source.save(update_fields=["collection", "load", "outcome"])


def _quote(source: Import, quotations: Quotations) -> None:
    if quotations.examples:
        source.examples.add(*snapshots.freeze(quotations.examples))
    Rejection.objects.bulk_create(
        Rejection(
            source=source,
            where=printable(item.where),
            reason=printable(item.reason),
            excerpt=item.excerpt,
        )
        for item in quotations.rejections
    )


@transaction.atomic
def _advance(run: Run, source: Import, stage: str) -> None:
    run.progress(source.size, source.size)
    source.stage = stage
    source.save(update_fields=["stage", "collection", "load", "files", "outcome", "preview"])
