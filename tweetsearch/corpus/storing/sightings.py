"""Remember what each load said of a tweet that several gave, so that any of them can be undone.

Most copies are alike, so a sighting that says just what the tweet's row says has no record.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import orjson

from tweetsearch.corpus.backends import backend, keyed, update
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
    stored = {tweet.pk: tweet for tweet in Tweet.objects.with_ids(ids).for_records()}
    said = defaultdict(list)
    for sighting in Sighting.objects.filter(tweet__in=ids):
        said[sighting.tweet_id].append(_read(sighting, stored[sighting.tweet_id]))
    rebuilt = {pk: reduce(Entry.merged, copies) for pk, copies in said.items()}
    for pk, copies in said.items():
        if len({copy.load_id for copy in copies}) > 1:
            rebuilt[pk].load_id = None
    Sighting.objects.filter(tweet__in=[pk for pk in said if rebuilt[pk].load_id]).delete()

    keys = entries.primary_keys(stored.values()) | _keys_of_originals(collection, rebuilt.values())
    for entry in rebuilt.values():
        if entry.record.original and entry.record.original.id not in keys:
            entry.record = replace(entry.record, original=None)
    entries.rewrite(collection, list(rebuilt.values()), keys)
    # What no other load gave is now this load's alone, and goes with the rest.
    Tweet.objects.filter(pk__in=stored.keys() - said.keys()).update(load=load)
    return sum(stored[pk].listed and not entry.listed for pk, entry in rebuilt.items())


def _of_load(load: Load, ids: list[int]) -> list[int]:
    # Asked for both at once, SQLite would go through all of the load's sightings.
    found = Sighting.objects.filter(tweet__in=ids).values_list("pk", "load")
    return [pk for pk, load_id in found if load_id == load.pk]


def _keys_of_originals(collection: Collection, retweets: Iterable[Entry]) -> dict[str, int]:
    wanted = {entry.record.original.id for entry in retweets if entry.record.original}
    found = Tweet.objects.filter(keyed(Tweet, "external_id", wanted, collection.pk))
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
