"""Renaming and taking out, as the site and the commands do it. The `_job`s are for the site."""

import re
from html import escape

from django.db import transaction

from tweetsearch.corpus import ids
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.removing import removal
from tweetsearch.corpus.removing.removal import Progress
from tweetsearch.imports import kept_values, loading, undoing
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.receipts import one_line
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Failure, Run

OPENING_LENGTH = 60


class NameTaken(ValueError):
    pass


@transaction.atomic
def rename(collection: Collection, name: str) -> None:
    loading.hold_off_other_imports()
    if taken := Collection.objects.exclude(pk=collection.pk).named(name).first():
        raise NameTaken(f"There is already a collection named “{taken}”.")
    Collection.objects.filter(pk=collection.pk).update(name=name)


def delete_collection(collection: Collection, progress: Progress | None = None) -> None:
    for source in collection.imports.all():
        undoing.cancel(source)
        source.forget_quotations()
    # If this is interrupted, no import may pass for complete.
    collection.imports.filter(load__isnull=False).update(stage=Import.Stage.UNDOING, job=None)
    removal.delete_collection(collection, progress)


def remove(kind: str, name: str, collection: Collection | None) -> int:
    """Remove a tweet or an account for good. Return how many tweets went."""
    if kind == "account":
        _redact_lines({name, name.partition("@")[0]})
        return removal.remove_account(name)
    signs = {tweet.text[:OPENING_LENGTH] for tweet in removal.find_tweet(name, collection)}
    # An id that no platform gave, such as 7, would be found in lines of every kind.
    _redact_lines((signs | {name} if ids.is_from_platform(name) else signs) - {""})
    return removal.remove_tweet(name, collection)


def _redact_lines(signs: set[str]) -> None:
    """Blank the lines that imports quote without having read them, if they bear such a sign."""
    for sign in signs:
        end = r"(?!\w)" if len(sign) < OPENING_LENGTH else ""
        # As it is, as Twitter's files write it, and as a preview shows it.
        spellings = "|".join(map(re.escape, [sign, escape(sign, quote=False), one_line(sign)]))
        bears = re.compile(rf"(?<!\w)(?:{spellings}){end}", re.IGNORECASE).search
        lines = Rejection.objects.exclude(excerpt="").values_list("pk", "excerpt")
        for pk in [pk for pk, line in lines.iterator() if bears(line)]:
            Rejection.objects.filter(pk=pk).update(excerpt="")
        waiting = Import.objects.filter(stage__in=Import.WAITING)
        for pk, preview in waiting.values_list("pk", "preview"):
            rows, unused = preview.get("rows", []), preview.get("unused", [])
            preview["rows"] = [row for row in rows if not any(map(bears, row))]
            # A column's samples do not say whose rows they are from.
            preview["unused"] = [row[:1] for row in unused]
            waiting.filter(pk=pk).update(preview=preview)


def submit_undo(source: Import) -> None:
    undoing.begin_undo(source)
    with transaction.atomic():
        source.job = queue.submit(
            undo_job, {"import_id": source.pk}, title=f"Undoing {source}", key=f"undo:{source.pk}"
        )
        source.save(update_fields=["job"])


def submit_taking_values(source: Import) -> Job:
    title, key = f"Taking the values of {source}", f"take-values:{source.pk}"
    return queue.submit(values_job, {"import_id": source.pk}, title=title, key=key)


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
        undoing.undo(source, run.progress)


def values_job(run: Run, import_id: int) -> str:
    if not (source := Import.objects.filter(pk=import_id, stage=Import.Stage.LOADED).first()):
        raise Failure("That import has been undone.")
    kept_values.take(source, run.progress)
    return f"The kept columns of {source.destination} now have the values of {source}."


def deletion_job(run: Run, collection_id: int) -> str:
    if collection := Collection.objects.filter(pk=collection_id).first():
        delete_collection(collection, run.progress)
    return "The collection is deleted."


def removal_job(run: Run, kind: str, name: str, collection_id: int | None) -> str:
    collection = Collection.objects.filter(pk=collection_id or 0).first()
    try:
        return describe_removal(remove(kind, name, collection))
    except removal.AmbiguousId as error:
        raise Failure(str(error)) from error


def describe_removal(count: int) -> str:
    gone = {0: "No stored tweet matched", 1: "Removed 1 tweet"}.get(count)
    gone = gone or f"Removed {count:,} tweets and retweets"
    return f"{gone}. The removal holds for later imports too."
