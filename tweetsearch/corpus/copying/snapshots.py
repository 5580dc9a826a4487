"""Frozen copies of tweets, for studies and topics."""

from collections.abc import Callable, Sequence

from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import blocklist

REDACTED_TEXT = "[This tweet was removed.]"


def freeze(records: Sequence[Record]) -> list[Snapshot]:
    """Store a snapshot of each record, in order. The caller deletes them with their owner."""
    return Snapshot.objects.bulk_create(
        _redacted() if gone else _snapshot(record)
        for record, gone in zip(records, blocklist.removed(records), strict=True)
    )


def redact(unwanted: Callable[[Record], bool]) -> None:
    intact = Snapshot.objects.filter(redacted=False)
    for pk in [snapshot.pk for snapshot in intact.iterator() if unwanted(snapshot.record())]:
        _redacted(pk).save()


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
