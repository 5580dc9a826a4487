"""Rebuild features, languages and index tokens from the stored text.

The newest tweets go first, in short transactions, so the collection stays searchable. Each moves
`Collection.outdated_to` down, so the work can be interrupted, or shared between processes.
"""

from collections.abc import Callable, Iterable

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tweetsearch.corpus.indexing.analysis import ANALYSIS
from tweetsearch.corpus.models import Account, Collection, CollectionQuerySet, Tweet
from tweetsearch.corpus.storing import entries, store
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Run

BATCH_SIZE = 500  # They are analysed while the lock is held, which a vote may be waiting for.


def outdated() -> CollectionQuerySet:
    """The collections in which another version of the text analysis wrote some tweets."""
    current = Q(analysis=ANALYSIS, outdated_to=None)
    return Collection.objects.filter(size__gt=0).exclude(current)


def is_outdated(collection: Collection) -> bool:
    current = collection.analysis == ANALYSIS and collection.outdated_to is None
    return bool(collection.size) and not current


def start() -> None:
    """Have a worker bring every outdated collection up to date."""
    for collection in outdated():
        title = f"Analysing {collection} again"
        queue.submit(
            resume_job, {"collection_id": collection.pk}, title=title, key=_key(collection)
        )


def job_for(collections: Iterable[Collection]) -> Job | None:
    """The unfinished job that analyses one of these again. Most often this takes no query."""
    keys = [_key(collection) for collection in collections if is_outdated(collection)]
    return Job.objects.unfinished().filter(key__in=keys).order_by("-done").first()


def is_under_way() -> bool:
    """Whether a worker is at it now. A job may also be left from a site that has stopped."""
    keys = [_key(collection) for collection in outdated()]
    return Job.objects.unfinished().filter(key__in=keys, lease_until__gt=timezone.now()).exists()


def resume_job(run: Run, collection_id: int) -> None:
    try:
        resume(Collection.objects.get(pk=collection_id), run.progress)
    except Collection.DoesNotExist:
        return  # It was deleted meanwhile.


def reanalyse(collection: Collection, progress: Callable[[int, int], None] | None = None) -> None:
    """Analyse all of a collection again, outdated or not."""
    Collection.objects.filter(pk=collection.pk).update(analysis="")
    resume(collection, progress)


def resume(collection: Collection, progress: Callable[[int, int], None] | None = None) -> None:
    """Analyse what is outdated."""
    with store.locked(collection) as locked:
        newest = locked.outdated_to or 0
    tweets = Tweet.objects.filter(collection=collection)
    total, waiting = tweets.count(), tweets.filter(pk__lte=newest).primary_keys()
    while ids := waiting[-BATCH_SIZE:].tolist():
        waiting = waiting[:-BATCH_SIZE]
        with store.locked(collection) as locked:
            _rewrite(locked, [pk for pk in ids if pk <= (locked.outdated_to or 0)])
            if progress:
                progress(max(0, total - len(waiting)), total)
    with store.locked(collection):
        posts = Tweet.objects.filter(author=OuterRef("pk"))
        Account.objects.filter(~Exists(posts), collection=collection).delete()
        Collection.objects.filter(pk=collection.pk).update(outdated_to=None)
        store.recount(collection)


def _rewrite(collection: Collection, ids: list[int]) -> None:
    if ids:
        batch = list(Tweet.objects.with_ids(ids).for_records())
        rebuilt = [entries.Entry.of(tweet) for tweet in batch]
        entries.rewrite(collection, rebuilt, entries.primary_keys(batch))
        Collection.objects.filter(pk=collection.pk).update(outdated_to=ids[0] - 1)


def _key(collection: Collection) -> str:
    return f"reanalysis:{collection.pk}"
