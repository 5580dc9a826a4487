"""Add records to a collection, batch by batch.

batch = Batch(records).analysed()   # holds no lock
with locked(collection):
    tally = save(load, batch)       # and, in the same transaction, the caller's progress
...
finish(collection)
"""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import compress
from typing import Self, TypeVar

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.indexing.analysis import ANALYSIS, Analysis, analyse_flattened, flattened
from tweetsearch.corpus.indexing.processes import second_process
from tweetsearch.corpus.models import Collection, Load, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing import blocklist
from tweetsearch.corpus.rownumbers import with_free_id
from tweetsearch.corpus.storing import early, entries, sightings
from tweetsearch.corpus.storing.entries import Entry
from tweetsearch.corpus.storing.sightings import Overlap

T = TypeVar("T")

BATCH_SIZE = 2000
BATCHES_AHEAD = 2
LOADING_GRACE = timedelta(seconds=15)


@dataclass(frozen=True)
class Tally:
    """What became of a batch's records. `removed` ones were left out at an admin's wish."""

    added: int
    merged: int
    removed: int


class Batch:
    """Records and their originals, with copies merged."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records = list(records)
        self.entries: dict[str, Entry] = {}
        for record in self.records:
            if original := record.original:
                original = replace(original, original=None) if original.original else original
                self._add(Entry(original, False))
            self._add(Entry(with_free_id(record, self._listed), True))

    def analysed(self) -> Self:
        """Analyse the text now, rather than in `save`, which holds a lock."""
        entries.analysed(list(self.entries.values()))
        return self

    def _add(self, entry: Entry) -> None:
        twin = self.entries.get(entry.record.id)
        self.entries[entry.record.id] = twin.merged(entry) if twin else entry

    def _listed(self, tweet_id: str) -> Record | None:
        entry = self.entries.get(tweet_id)
        return entry.record if entry and entry.listed else None


def analysed_aside(batches: Iterable[tuple[Batch, T]]) -> Generator[tuple[Batch, T], None, None]:
    """The same pairs, with each batch analysed in another process while others are saved."""
    sent: deque[tuple[Batch, T, Future[list[Analysis]]]] = deque()

    def oldest() -> tuple[Batch, T]:
        batch, extra, analyses = sent.popleft()
        for entry, analysis in zip(batch.entries.values(), analyses.result(), strict=True):
            entry.analysis = analysis
        return batch, extra

    with second_process() as pool:
        for batch, extra in batches:
            posts = [(flattened(entry.record), entry.listed) for entry in batch.entries.values()]
            sent.append((batch, extra, pool.submit(analyse_flattened, posts)))
            if len(sent) > BATCHES_AHEAD:
                yield oldest()
        while sent:
            yield oldest()


@contextmanager
def locked(collection: Collection) -> Iterator[Collection]:
    """A transaction that locks a collection. Others can write between those of long work."""
    with backend().pacing(), transaction.atomic():
        yield _lock_row(collection.pk)


@transaction.atomic(savepoint=False)
def save(load: Load, batch: Batch) -> Tally:
    collection = _lock_row(load.collection_id)
    gone = blocklist.removed(batch.records)
    wanted = [record for record, is_gone in zip(batch.records, gone, strict=True) if not is_gone]
    if any(gone):
        blocklist.remember(list(compress(batch.records, gone)))
    if (wanted := early.with_stored_ids(collection, wanted)) != batch.records:
        batch = Batch(wanted)
    batch, stored = _look_up(collection, batch)

    ids = entries.primary_keys(stored.values())
    new = [entry for key, entry in batch.entries.items() if key not in stored]
    for entry, pk in zip(new, backend().reserve_ids(Tweet, len(new)), strict=True):
        ids[entry.record.id] = pk
        entry.load_id = load.pk
    entries.write(collection, new, ids)
    if new:
        vectors.mark_incomplete(collection)
    entries.rewrite(collection, _merge_stored(load, batch, stored), ids)

    listed = sum(entry.listed for entry in batch.entries.values())
    added = listed - sum(
        tweet.listed and batch.entries[key].listed for key, tweet in stored.items()
    )
    Collection.objects.filter(pk=collection.pk).update(
        size=F("size") + added,
        revision=F("revision") + int(not collection.loading),
        loading_until=timezone.now() + LOADING_GRACE,
    )
    return Tally(added=added, merged=len(wanted) - added, removed=sum(gone))


def finish(collection: Collection) -> None:
    """End a series of changes: from now on, searches see all of them."""
    Collection.objects.filter(pk=collection.pk).update(
        revision=F("revision") + 1, loading_until=None
    )
    collection.refresh_from_db()


@transaction.atomic
def recount(collection: Collection) -> None:
    """Like `finish`, after changes that did not keep the collection's size up to date."""
    row = Collection.objects.filter(pk=_lock_row(collection.pk).pk)
    row.update(size=Tweet.objects.listed_in([collection]).count())
    finish(collection)


def _lock_row(collection_id: int) -> Collection:
    """One writer at a time has a collection, so that what it looks up stays true."""
    collection = Collection.objects.select_for_update(no_key=True).get(pk=collection_id)
    if collection.analysis != ANALYSIS:  # Note where this version's writing begins.
        stored = Tweet.objects.filter(collection=collection)
        collection.outdated_to = stored.aggregate(newest=Max("pk"))["newest"]
        collection.analysis = ANALYSIS
        collection.save(update_fields=["analysis", "outdated_to"])
    return collection


def _look_up(collection: Collection, batch: Batch) -> tuple[Batch, dict[str, Tweet]]:
    """Find the stored copies, first renaming records whose id belongs to another tweet."""
    found = Tweet.objects.stored_as(collection, batch.entries)
    stored = {tweet.external_id: tweet for tweet in found.for_records()}
    holders = {key: Record(key, tweet.text) for key, tweet in stored.items() if tweet.listed}
    listed = [entry.record for entry in batch.entries.values() if entry.listed]
    records = [with_free_id(record, holders.get) for record in listed] if holders else listed
    return (batch, stored) if records == listed else _look_up(collection, Batch(records))


def _merge_stored(load: Load, batch: Batch, stored: dict[str, Tweet]) -> list[Entry]:
    """Note who said what of the tweets that were already there. Return those that change."""
    overlaps = []
    for key, tweet in stored.items():
        old, new = Entry.of(tweet), batch.entries[key].bare()
        merged = old.merged(new)
        if old.load_id != load.pk:  # Another load's kept values stay, until an admin chooses.
            merged = merged.with_values(old.record.extra)
        overlaps.append(Overlap(tweet.pk, old, new, merged))
    sightings.note(load, overlaps)
    return [each.merged for each in overlaps if not each.merged.says_the_same_as(each.old)]
