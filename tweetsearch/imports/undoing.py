"""Stop an import, take back what it stored, or forget it."""

from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.removing.removal import Progress
from tweetsearch.corpus.storing import store
from tweetsearch.imports import kept_values, uploads
from tweetsearch.imports.models import Import
from tweetsearch.jobs import queue


def cancel(source: Import) -> None:
    """Stop reading. What is stored stays, and loading the files again continues from there."""
    if source.job:
        queue.cancel(source.job)
    source.refresh_from_db(fields=["collection", "load"])  # The first batch may just have come in.
    if source.load:
        store.finish(source.load.collection)
    uploads.discard(source)


def begin_undo(source: Import) -> None:
    cancel(source)
    Import.objects.filter(pk=source.pk).update(stage=Import.Stage.UNDOING, job=None, preview={})
    source.refresh_from_db()


def undo(source: Import, progress: Progress | None = None) -> None:
    """After `begin_undo`."""
    if source.load:
        removal.undo(source.load, progress)
        kept_values.recount(source.load.collection)
        source.load.delete()
    source.forget_quotations()
    Import.objects.filter(pk=source.pk).update(stage=Import.Stage.UNDONE)


def discard(source: Import) -> None:
    """Forget an import that stored nothing."""
    uploads.discard(source)
    source.forget_quotations()
    Import.objects.filter(pk=source.pk).delete()
