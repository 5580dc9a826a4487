"""Recognise a removed tweet by the id that another reading of its row would make up.

Early removals have no fingerprint, so that id is all that is known of their tweets.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from tweetsearch.corpus import ids
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.models import Removal
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import fingerprints


def recognised(records: Sequence[Record]) -> set[int]:
    """The positions of the records that were removed under another made-up id."""
    early = Removal.objects.filter(is_early=True).values_list("mark", flat=True)
    has_early = early.filter(mark__startswith="tweet:~").exists()
    handles = [mark.removeprefix("account:") for mark in early.filter(mark__startswith="account:")]
    texts = {record.text for record in records}
    suspect = texts if has_early else fingerprints.removed_texts(texts)
    marks = {
        at: {f"tweet:{each}" for each in _made_up_ids(record, handles)}
        for at, record in enumerate(records)
        if record.text in suspect
    }
    found = Removal.objects.filter(mark__in=backend().texts(set().union(*marks.values())))
    is_early = dict(found.values_list("mark", "is_early"))
    # Whether a text alone takes others' posts is for its fingerprint to say, if it has one.
    return {
        at
        for at, own in marks.items()
        for mark in own & is_early.keys()
        if is_early[mark] or mark != f"tweet:{ids.made_up_id(records[at].text, None, None)}"
    }


def _made_up_ids(record: Record, removed_handles: list[str]) -> set[str]:
    is_unsigned = not record.author and not ids.is_from_platform(record.id)
    return record.made_up_ids(removed_handles if is_unsigned else (), [_swapped(record.created_at)])


def _swapped(moment: datetime | None) -> datetime | None:
    """With the day read as the month."""
    if moment and (moment := moment.astimezone(UTC)).day <= 12:
        return moment.replace(day=moment.month, month=moment.day)
    return None
