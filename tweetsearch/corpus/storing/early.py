"""Recognise the posts that an early load stored under another made-up id.

A release's readers missed some authors and dates, or took the wrong ones, and an id is made from
those. Such a post keeps its id when it is read better, so that its copies merge.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from tweetsearch.corpus.ids import made_up_id
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record


def with_stored_ids(collection: Collection, records: Sequence[Record]) -> list[Record]:
    loads = collection.loads.filter(is_early=True)
    rows = {each.id: each for each in records if each.alternatives and each.id.startswith("~")}
    if not (rows and loads.exists()):
        return list(records)
    for tweet_id in Tweet.objects.stored_as(collection, rows).values_list("external_id", flat=True):
        del rows[tweet_id]
    readings = {tweet_id: record.made_up_ids() for tweet_id, record in rows.items()}
    others = set().union(*readings.values()) - {each.id for each in records}
    found = Tweet.objects.stored_as(collection, others)
    early = found.filter(Q(load__in=loads) | Q(sighting__load__in=loads))
    free = {tweet.external_id: tweet.record() for tweet in early.for_records()}
    former = {}
    for tweet_id, own in readings.items():
        text = rows[tweet_id].former_text or rows[tweet_id].text
        for stored in map(free.__getitem__, sorted(own & free.keys())):
            # Otherwise another post with the same text has since given it its author or time.
            if made_up_id(text, stored.author, stored.created_at) in own:
                former[tweet_id] = free.pop(stored.id).id
                break
    return [replace(each, id=former[each.id]) if each.id in former else each for each in records]
