"""Frozen copies of tweets, for studies, topics, codebooks and briefs."""

from collections.abc import Collection, Sequence

from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import blocklist

REDACTED_TEXT = "[This tweet was removed.]"
BATCH_SIZE = 2000


def freeze(records: Sequence[Record]) -> list[Snapshot]:
    """Store a snapshot of each record, in order. The caller deletes them with their owner."""
    return Snapshot.objects.bulk_create(
        _redacted() if gone else _snapshot(record)
        for record, gone in zip(records, blocklist.removed(records), strict=True)
    )


def redact_removed(said: Collection[tuple[str, str]] = ()) -> None:
    """Also those with one of these pairs of a lower-case author, or "" for none, and a text."""
    intact = Snapshot.objects.filter(redacted=False).order_by("pk")
    last = 0
    while batch := list(intact.filter(pk__gt=last)[:BATCH_SIZE]):
        last = batch[-1].pk
        removed = blocklist.removed([snapshot.record() for snapshot in batch])
        for snapshot, gone in zip(batch, removed, strict=True):
            if gone or (snapshot.author.lower(), snapshot.text) in said:
                _redacted(snapshot.pk).save()


def _snapshot(record: Record) -> Snapshot:
    return Snapshot(
        external_id=record.id,
        text=record.text,
        author=record.author or "",
        author_name=record.author_name or "",
        created_at=record.created_at,
        followers=record.followers,
        retweets=record.retweets,
        retweet_of=record.original.id if record.original else "",
    )


def _redacted(pk: int | None = None) -> Snapshot:
    return Snapshot(pk=pk, text=REDACTED_TEXT, redacted=True)
