"""Add records to a collection, batch by batch.

batch = Batch(records)              # analyses the text; holds no lock
with transaction.atomic():
    tally = save(load, batch)       # and, in the same transaction, the caller's progress
...
finish(collection)
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta

import orjson
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tweetsearch.corpus import entries, marks
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.entries import Entry
from tweetsearch.corpus.merging import renamed, share_only_a_row_number
from tweetsearch.corpus.models import Collection, Load, Sighting, Tweet
from tweetsearch.corpus.records import Record

BATCH_SIZE = 2000
LOADING_GRACE = timedelta(seconds=15)


@dataclass(frozen=True)
class Tally:
    """What became of a batch's records. `removed` ones were left out at an admin's wish."""

    added: int
    merged: int
    removed: int


class Batch:
    """Records and their originals, with copies merged and text analysed."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records = list(records)
        self.entries: dict[str, Entry] = {}
        for record in self.records:
            if record.original:
                self._add(Entry(replace(record.original, original=None), listed=False))
            self._add(Entry(record, listed=True))
        for entry in self.entries.values():
            entry.analyse()

    def _add(self, entry: Entry) -> None:
        twin = self.entries.get(entry.record.id)
        if twin and _clash(entry, twin):
            self._add(Entry(renamed(entry.record), listed=True))
        else:
            self.entries[entry.record.id] = twin.merged(entry) if twin else entry


@transaction.atomic
def save(load: Load, batch: Batch) -> Tally:
    # Writers to one collection take turns, so what is looked up here stays true.
    collection = Collection.objects.select_for_update().get(pk=load.collection_id)
    read = len(batch.records)
    if len(wanted := marks.without_removed(batch.records)) < read:
        batch = Batch(wanted)
    batch, stored = _look_up(collection, batch)

    ids = entries.primary_keys(stored.values())
    new = [entry for key, entry in batch.entries.items() if key not in stored]
    for entry, pk in zip(new, backend().reserve_ids(Tweet, len(new)), strict=True):
        ids[entry.record.id] = pk
        entry.load_id = load.pk
    entries.write(collection, new, ids)
    entries.rewrite(collection, _merge_stored(load, batch, stored), ids)

    listed = sum(entry.listed for entry in batch.entries.values())
    added = listed - sum(
        tweet.listed and batch.entries[key].listed for key, tweet in stored.items()
    )
    Collection.objects.filter(pk=collection.pk).update(
        size=F("size") + added,
        revision=F("revision") + int(not collection.loading),
        loading_until=timezone.now() + LOADING_GRACE,
        analysis=collection.analysis if collection.size else entries.ANALYSIS,
    )
    return Tally(added=added, merged=len(wanted) - added, removed=read - len(wanted))


def give_way() -> None:
    """Between the transactions of long work: let a vote or a sign-in have its turn to write."""
    time.sleep(backend().PAUSE)


def finish(collection: Collection) -> None:
    """End a series of changes: from now on, searches see all of them."""
    Collection.objects.filter(pk=collection.pk).update(
        revision=F("revision") + 1, loading_until=None
    )
    collection.refresh_from_db()


@transaction.atomic
def recount(collection: Collection) -> None:
    """Like `finish`, after changes that did not keep the collection's size up to date."""
    row = Collection.objects.filter(pk=collection.pk)
    row.select_for_update().get()
    row.update(size=Tweet.objects.listed_in([collection]).count())
    finish(collection)


def _look_up(collection: Collection, batch: Batch) -> tuple[Batch, dict[str, Tweet]]:
    """Find the stored copies, first renaming records whose id belongs to another tweet."""
    found = Tweet.objects.filter(collection=collection, external_id__in=batch.entries)
    stored = {tweet.external_id: tweet for tweet in found.for_records()}
    taken = {key for key, tweet in stored.items() if _clash(batch.entries[key], Entry.of(tweet))}
    if not taken:
        return batch, stored
    listed = (entry.record for entry in batch.entries.values() if entry.listed)
    records = (renamed(record) if record.id in taken else record for record in listed)
    return _look_up(collection, Batch(records))


def _merge_stored(load: Load, batch: Batch, stored: dict[str, Tweet]) -> list[Entry]:
    """Note who said what of the tweets that were already there. Return those that change."""
    changed, sightings, now_shared = [], [], []
    for key, tweet in stored.items():
        old, new = Entry.of(tweet), batch.entries[key]
        merged = old.merged(new)
        if tweet.load_id != load.pk:
            if tweet.load_id is not None:
                sightings.append(_sighting(tweet, tweet.load_id, old))
                now_shared.append(tweet.pk)
            sightings.append(_sighting(tweet, load.pk, new))
            merged.load_id = None
        if (merged.record, merged.listed) != (old.record, old.listed):
            changed.append(merged)
    backend().insert(Sighting, ["tweet_id", "load_id", "listed", "record"], sightings)
    Tweet.objects.filter(pk__in=now_shared).update(load=None)
    return changed


def _sighting(tweet: Tweet, load_id: int, entry: Entry) -> tuple[int, int, bool, str]:
    return tweet.pk, load_id, entry.listed, orjson.dumps(entry.record.as_json()).decode()


def _clash(new: Entry, old: Entry) -> bool:
    return new.listed and old.listed and share_only_a_row_number(new.record, old.record)
