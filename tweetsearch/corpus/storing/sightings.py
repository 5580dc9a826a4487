"""Remember what each load said of a tweet that several gave, so that any of them can be undone.

Most copies are alike, so a sighting that says just what the tweet's row says has no record.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import orjson
from django.db.models import F

from tweetsearch.corpus.backends import backend, update
from tweetsearch.corpus.merging import differing
from tweetsearch.corpus.models import Collection, Load, Sighting, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing import entries
from tweetsearch.corpus.storing.entries import Entry

AS_STORED = ""


class Overlap(NamedTuple):
    """A stored tweet, what a load says of it, and the two together."""

    pk: int
    old: Entry
    new: Entry
    merged: Entry


def note(load: Load, overlaps: Iterable[Overlap]) -> None:
    """Call this before the merged entries are written."""
    rows, now_shared, outdated = [], [], {}
    for pk, old, new, merged in overlaps:
        if old.load_id == load.pk:
            continue
        if old.load_id is not None:
            rows.append((pk, old.load_id, old.listed, _written(old, merged)))
            now_shared.append(pk)
        elif old.record != merged.record:
            outdated[pk] = _written(old, merged)
        rows.append((pk, load.pk, new.listed, _written(new, merged)))
        merged.load_id = None
    brief = Sighting.objects.filter(tweet__in=outdated, record=AS_STORED)
    spelt_out = [(outdated[tweet], pk) for pk, tweet in brief.values_list("pk", "tweet")]
    update(Sighting, ["record"], spelt_out)
    backend().insert(Sighting, ["tweet_id", "load_id", "listed", "record"], rows)
    Tweet.objects.filter(pk__in=now_shared).update(load=None)


def withdraw(collection: Collection, load: Load, ids: list[int]) -> int:
    """Rebuild tweets from what the other loads said. Return how many are no longer listed."""
    Sighting.objects.filter(pk__in=_of_load(load, ids)).delete()
    # What no other load gave is now this load's alone, and goes with the rest.
    Tweet.objects.with_ids(ids).filter(sighting=None).update(load=load)
    return rebuild(collection, ids)


def rebuild(collection: Collection, ids: list[int]) -> int:
    """Make tweets again from their sightings. Return how many are no longer listed."""
    stored = {tweet.pk: tweet for tweet in Tweet.objects.with_ids(ids).for_records()}
    said: dict[int, dict[int, Entry]] = defaultdict(dict)
    for sighting in Sighting.objects.filter(tweet__in=ids):
        said[sighting.tweet_id][sighting.pk] = _read(sighting, stored[sighting.tweet_id])
    loads = collection.loads.order_by(F("preferred_at").asc(nulls_first=True), "-pk")
    ranks = {load.pk: rank for rank, load in enumerate(loads)}
    rebuilt = {pk: _combined(list(copies.values()), ranks) for pk, copies in said.items()}

    keys = entries.primary_keys(stored.values()) | _keys_of_originals(collection, rebuilt.values())
    for entry in rebuilt.values():
        if entry.record.original and entry.record.original.id not in keys:
            entry.record = replace(entry.record, original=None)
    entries.rewrite(collection, list(rebuilt.values()), keys)

    Sighting.objects.filter(tweet__in=[pk for pk in said if rebuilt[pk].load_id]).delete()
    shared = ((rebuilt[pk], said[pk]) for pk in said if not rebuilt[pk].load_id)
    rows = [(_written(copy, now), key) for now, copies in shared for key, copy in copies.items()]
    update(Sighting, ["record"], rows)
    return sum(stored[pk].listed and not entry.listed for pk, entry in rebuilt.items())


def other_values(load: Load) -> Iterator[tuple[int, dict[str, str]]]:
    """The tweets to which the load gave kept values other than the stored ones, and those."""
    sightings = Sighting.objects.filter(load=load).exclude(record=AS_STORED)
    for pk, record, stored in sightings.values_list("tweet", "record", "tweet__extra").iterator():
        if stored and (values := differing(orjson.loads(record).get("extra", {}), stored)):
            yield pk, values


def _combined(copies: list[Entry], ranks: dict[int, int]) -> Entry:
    """Where kept values differ, the load of the highest rank decides."""
    entry = replace(reduce(Entry.merged, copies))
    loads = sorted({copy.load_id for copy in copies if copy.load_id}, key=ranks.__getitem__)
    if len(loads) > 1:
        entry.load_id = None
        for load_id in loads if entry.record.extra else ():
            own = reduce(Entry.merged, [copy for copy in copies if copy.load_id == load_id])
            entry = entry.with_values(own.record.extra)
    return entry


def _of_load(load: Load, ids: list[int]) -> list[int]:
    # Asked for both at once, SQLite would go through all of the load's sightings.
    found = Sighting.objects.filter(tweet__in=ids).values_list("pk", "load")
    return [pk for pk, load_id in found if load_id == load.pk]


def _keys_of_originals(collection: Collection, retweets: Iterable[Entry]) -> dict[str, int]:
    wanted = {entry.record.original.id for entry in retweets if entry.record.original}
    found = Tweet.objects.stored_as(collection, wanted)
    return dict(found.values_list("external_id", "pk"))


def _written(entry: Entry, stored: Entry) -> str:
    same = entry.record == stored.record
    return AS_STORED if same else orjson.dumps(entry.record.as_json()).decode()


def _read(sighting: Sighting, tweet: Tweet) -> Entry:
    if sighting.record == AS_STORED:
        record = Entry.of(tweet).record
    else:
        record = Record.from_json(orjson.loads(sighting.record))
    return Entry(record, sighting.listed, sighting.load_id)
