"""Taking things out, as the site and the commands both do it. The `_job`s are for the site."""

import re

from django.db import transaction

from tweetsearch.corpus import removal
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.removal import Report
from tweetsearch.imports import lifecycle
from tweetsearch.imports.models import Import
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Failure, Run

TWEET_ADDRESS = re.compile(r"https?://(?:\w+\.)?(?:x|twitter)\.com/.*?/status(?:es)?/(\d+).*")
ACCOUNT_ADDRESS = re.compile(r"https?://(?:\w+\.)?(?:x|twitter)\.com/(\w+)/?(?:\?.*)?")


def tweet_id_in(text: str) -> str:
    """An id as people paste it: bare, from our CSV files or in its address. "" for a profile."""
    if ACCOUNT_ADDRESS.fullmatch(text.strip()):
        return ""
    found = TWEET_ADDRESS.fullmatch(text.strip())
    return found[1] if found else text.strip().removeprefix("ID_")


def handle_in(text: str) -> str:
    found = ACCOUNT_ADDRESS.fullmatch(text.strip())
    return found[1] if found else text.strip().removeprefix("@")


def begin_undo(source: Import) -> None:
    lifecycle.cancel(source)
    Import.objects.filter(pk=source.pk).update(stage=Import.Stage.UNDOING, job=None)
    source.refresh_from_db()


def undo(source: Import, report: Report | None = None) -> None:
    """After `begin_undo`."""
    if source.load:
        removal.undo(source.load, report)
        source.load.delete()
    source.rejections.all().delete()
    Import.objects.filter(pk=source.pk).update(stage=Import.Stage.UNDONE)


def delete_collection(collection: Collection, report: Report | None = None) -> None:
    for source in collection.imports.all():
        lifecycle.cancel(source)
    # If this is interrupted, no import may pass for complete.
    collection.imports.filter(load__isnull=False).update(stage=Import.Stage.UNDOING, job=None)
    removal.delete_collection(collection, report)


def submit_undo(source: Import) -> None:
    begin_undo(source)
    with transaction.atomic():
        source.job = queue.submit(
            undo_job, {"import_id": source.pk}, title=f"Undoing {source}", key=f"undo:{source.pk}"
        )
        source.save(update_fields=["job"])


def submit_deletion(collection: Collection) -> Job:
    arguments = {"collection_id": collection.pk}
    title, key = f"Deleting {collection}", deletion_key(collection)
    return queue.submit(deletion_job, arguments, title=title, key=key)


def deletion_key(collection: Collection) -> str:
    return f"delete-collection:{collection.pk}"


def submit_removal(kind: str, name: str, collection: Collection | None) -> Job:
    arguments = {"kind": kind, "name": name, "collection_id": collection and collection.pk}
    title = f"Removing @{name}" if kind == "account" else f"Removing tweet {name}"
    return queue.submit(removal_job, arguments, title=title)


def undo_job(run: Run, import_id: int) -> None:
    if source := Import.objects.filter(pk=import_id).first():
        undo(source, run.progress)


def deletion_job(run: Run, collection_id: int) -> str:
    if collection := Collection.objects.filter(pk=collection_id).first():
        delete_collection(collection, run.progress)
    return "The collection is deleted."


def removal_job(run: Run, kind: str, name: str, collection_id: int | None) -> str:
    if kind == "account":
        return describe_removal(removal.remove_account(name))
    try:
        collection = Collection.objects.filter(pk=collection_id or 0).first()
        return describe_removal(removal.remove_tweet(name, collection))
    except removal.AmbiguousId as error:
        raise Failure(str(error)) from error


def describe_removal(count: int) -> str:
    gone = {0: "No stored tweet matched", 1: "Removed 1 tweet"}.get(count)
    gone = gone or f"Removed {count:,} tweets and retweets"
    return f"{gone}. The removal holds for later imports too."
