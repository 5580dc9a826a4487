"""Removals made before fingerprints were kept, which know a tweet only by its made-up id."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import product

from tweetsearch.corpus.ids import is_from_platform, made_up_id
from tweetsearch.corpus.models import Removal
from tweetsearch.corpus.records import Record


def other_marks(records: Sequence[Record]) -> list[set[str]]:
    """For each record, the marks of the ids that other readings of its row would have made up."""
    marks = Removal.objects.filter(is_early=True).values_list("mark", flat=True)
    if not marks.filter(mark__startswith="tweet:~").exists():
        return [set() for _ in records]
    handles = [mark.removeprefix("account:") for mark in marks.filter(mark__startswith="account:")]
    return [_marks(record, handles) for record in records]


def _marks(record: Record, removed_handles: list[str]) -> set[str]:
    authors = {None, record.author, record.author_name}
    if not record.author and not is_from_platform(record.id):
        authors.update(removed_handles)
    times = {None, record.created_at, _swapped(record.created_at)}
    return {f"tweet:{made_up_id(record.text, *reading)}" for reading in product(authors, times)}


def _swapped(moment: datetime | None) -> datetime | None:
    """With the day read as the month."""
    if moment and (moment := moment.astimezone(UTC)).day <= 12:
        return moment.replace(day=moment.month, month=moment.day)
    return None
