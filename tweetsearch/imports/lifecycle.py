"""Begin, continue and stop imports."""

import os
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import IO
from urllib.parse import quote

from django.db import transaction
from django.utils import timezone

from tweetsearch.corpus import store
from tweetsearch.corpus.models import Collection, Removal
from tweetsearch.imports import loading, uploads
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.models import Import
from tweetsearch.jobs import queue, running
from tweetsearch.jobs.models import Job
from tweetsearch.wording import printable

Watcher = Callable[[int, int, str], None]


def destination(name: str, sign_in_only: bool) -> tuple[Collection, bool]:
    """The collection of that name, and whether it is new. Loading never makes one public."""
    defaults = {"name": name, "public": not sign_in_only}
    collection, created = Collection.objects.named(name).get_or_create(defaults=defaults)
    if sign_in_only:
        Collection.objects.filter(pk=collection.pk).update(public=False)
    return collection, created


def prepare(
    collection: Collection,
    name: str,
    stream: IO[bytes],
    options: ReadOptions,
    *,
    dry_run: bool = False,
) -> Import:
    """The import of this file: a new one, one to continue, or one that is already LOADED."""
    identity = {"checksum": loading.checksum(stream), "options": asdict(options)}
    size = stream.seek(0, os.SEEK_END)
    with store.turn(collection):
        stages = [] if dry_run else [Import.Stage.LOADING, Import.Stage.LOADED]
        source = collection.imports.filter(**identity, stage__in=stages).first()
        if source is None:
            stage = Import.Stage.CHECKING if dry_run else Import.Stage.LOADING
            return collection.imports.create(
                name=printable(name), size=size, dry_run=dry_run, stage=stage, **identity
            )
    # After a removal the old receipt no longer tells what the file would add or merge.
    removed_since = Removal.objects.filter(created_at__gte=source.created_at)
    if source.stage == Import.Stage.LOADED and removed_since.exists():
        _rewind(source)
    return source


@transaction.atomic
def read_again(source: Import, options: ReadOptions, *, dry_run: bool) -> None:
    """Continue an import that is waiting for its admin, unless another request just has."""
    if Import.objects.select_for_update().filter(pk=source.pk, stage__in=Import.WAITING):
        if source.job:
            queue.cancel(source.job)  # The job that left it waiting may not quite have ended.
        source.options, source.dry_run = asdict(options), dry_run
        _rewind(source)
        submit(source)


@transaction.atomic
def _rewind(source: Import) -> None:
    """Make ready to read the file from its start."""
    source.rejections.all().delete()
    source.stage = Import.Stage.CHECKING if source.dry_run else Import.Stage.LOADING
    source.outcome, source.preview, source.created_at = {}, {}, timezone.now()
    source.save()


def upload(source: Import, stream: IO[bytes]) -> None:
    """Hand the file to the workers, unless they have it or are done with it."""
    if source.stage != Import.Stage.LOADED and not source.running:
        try:
            uploads.keep(source, stream)
            submit(source)
        except Exception:
            uploads.discard(source)
            raise


@transaction.atomic
def submit(source: Import, path: Path | None = None) -> Job:
    # Quoted, because a path may hold bytes that are not text.
    arguments = {"import_id": source.pk, "path": path and quote(bytes(path.absolute()))}
    source.job = queue.submit(
        loading.import_file, arguments, title=f"Reading {source}", key=f"import:{source.pk}"
    )
    source.save(update_fields=["job"])
    return source.job


def run_here(source: Import, path: Path, watcher: Watcher | None = None) -> None:
    """Read the file in this thread, taking over at once from whoever was reading it."""
    with transaction.atomic():  # No worker sees the job before it is claimed.
        if earlier := Job.objects.unfinished().filter(key=f"import:{source.pk}").first():
            queue.cancel(earlier)
        running.claim(job := submit(source, path))
    try:
        running.execute(job, watcher)
    except KeyboardInterrupt:
        cancel(source)
        raise
    follow(source, watcher, step_in=True)


def follow(source: Import, watcher: Watcher | None, *, step_in: bool) -> None:
    """Wait while someone else has the file. With `step_in`, take over if they fall silent."""
    source.refresh_from_db()
    while source.job and source.running:
        if step_in and running.claim(source.job):
            running.execute(source.job, watcher)
        elif watcher:
            watcher(source.job.done, source.job.total, source.job.note)
        queue.wait(source.job, 0.5)
        source.refresh_from_db()


def cancel(source: Import) -> None:
    """Stop reading. What is stored stays, and loading the file again continues from there."""
    if source.job:
        queue.cancel(source.job)
    store.finish(source.collection)
    uploads.discard(source)


def discard(source: Import) -> None:
    """Forget an import that stored nothing."""
    uploads.discard(source)
    source.delete()
