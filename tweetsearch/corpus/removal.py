"""Take things out: a tweet, an account, a load or a collection.

Each works in short transactions, and finishes the work if it is called again after a crash.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

import orjson
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from tweetsearch.corpus import entries, marks, snapshots, store
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.conditions import Phrase, as_filter
from tweetsearch.corpus.entries import Entry
from tweetsearch.corpus.models import (
    Account,
    CacheEntry,
    Collection,
    Load,
    Removal,
    Sighting,
    Tweet,
    TweetQuerySet,
)
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.tokens import retweet_of


def remove_tweet(tweet_id: str) -> int:
    """Remove a tweet and its retweets everywhere, for good. Return how many listed ones went."""
    tweets = Tweet.objects.filter(external_id=tweet_id)
    # A summary shows an original that no file held under the id of one of its copies.
    posts = [tweet.record().unwrapped() for tweet in tweets.filter(original=None).for_records()]
    new_marks = {marks.tweet_mark(tweet_id)}.union(*map(marks.copy_marks, posts))
    return _remove(tweets, new_marks, {post.author for post in posts if post.author})


def remove_account(handle: str) -> int:
    """Remove an account's tweets and their retweets everywhere, for good."""
    tweets = Tweet.objects.filter(author__key=handle.lower())
    return _remove(tweets, {marks.account_mark(handle)}, {handle})


def undo(load: Load) -> None:
    """Leave the collection as it would be without this load."""
    collection = load.collection
    for ids in batches(Tweet.objects.filter(sighting__load=load).distinct()):
        _withdraw(load, ids)
    _delete(Tweet.objects.filter(collection=collection, load=load))
    _tidy(collection)


def delete_collection(collection: Collection) -> None:
    _delete(Tweet.objects.filter(collection=collection))
    _tidy(collection)
    collection.delete()


def batches(rows: QuerySet[Tweet] | QuerySet[Account]) -> Iterator[list[int]]:
    """The primary keys of `rows`, a batch at a time, while the caller changes them."""
    keys = rows.order_by("pk").values_list("pk", flat=True)
    last = 0
    while ids := list(keys.filter(pk__gt=last)[: store.BATCH_SIZE]):
        yield ids
        last = ids[-1]


def _remove(tweets: TweetQuerySet, new_marks: set[str], authors: set[str]) -> int:
    Removal.objects.bulk_create([Removal(mark=mark) for mark in new_marks], ignore_conflicts=True)
    texts = set(tweets.filter(original=None).values_list("text", flat=True))

    def unwanted(record: Record) -> bool:
        # A reference summary gives only the text.
        unattributed_copy = record.author is None and record.text in texts
        return unattributed_copy or not new_marks.isdisjoint(marks.marks_on(record))

    snapshots.redact(unwanted)
    removed = 0
    for author in authors:
        suspects = Tweet.objects.filter(as_filter(Phrase((retweet_of(author),))))
        for ids in batches(suspects.filter(original=None)):
            copies = Tweet.objects.filter(pk__in=ids).for_records()
            removed += _delete_ids([copy.pk for copy in copies if unwanted(copy.record())])
    removed += _delete(tweets)
    for collection in Collection.objects.all():
        _tidy(collection)
    return removed


@transaction.atomic
def _withdraw(load: Load, ids: list[int]) -> None:
    """Rebuild tweets from what the other loads said of them."""
    collection = Collection.objects.select_for_update().get(pk=load.collection_id)
    Sighting.objects.filter(load=load, tweet__in=ids).delete()
    said = defaultdict(list)
    for sighting in Sighting.objects.filter(tweet__in=ids):
        record = Record.from_json(orjson.loads(sighting.record))
        said[sighting.tweet_id].append(Entry(record, sighting.listed))
    rebuilt = [reduce(Entry.merged, copies) for copies in said.values()]
    originals = [entry.record.original.id for entry in rebuilt if entry.record.original]
    needed = Tweet.objects.filter(Q(pk__in=said) | Q(external_id__in=originals))
    keys = dict(needed.filter(collection=collection).values_list("external_id", "pk"))
    entries.rewrite(collection, rebuilt, keys)
    # What no other load gave is now this load's alone, and goes with the rest.
    Tweet.objects.filter(pk__in=set(ids) - set(said)).update(load=load)


def _delete(tweets: TweetQuerySet) -> int:
    return sum(map(_delete_ids, batches(tweets)))


@transaction.atomic
def _delete_ids(ids: Sequence[int]) -> int:
    """Delete tweets and their retweets. Return how many were listed."""
    listed, waiting = 0, list(ids)
    while batch := waiting[: store.BATCH_SIZE]:
        del waiting[: store.BATCH_SIZE]
        tweets = Tweet.objects.filter(pk__in=batch)
        owners = Collection.objects.filter(pk__in=tweets.values("collection"))
        owners.update(revision=F("revision") + 1)
        listed += tweets.filter(listed=True).count()
        Sighting.objects.filter(tweet__in=batch).delete()
        backend().delete_tweets(batch)
        waiting += Tweet.objects.filter(original__in=batch).values_list("pk", flat=True)
    return listed


def _tidy(collection: Collection) -> None:
    """Drop what nothing refers to any more, and count again."""
    tweets = Tweet.objects.filter(collection=collection)
    retweeted = Exists(Tweet.objects.filter(original=OuterRef("pk")))
    _delete(tweets.filter(~retweeted, listed=False))
    silent = Account.objects.filter(collection=collection, tweet=None)
    for ids in batches(silent):
        silent.filter(pk__in=ids).delete()
    store.recount(collection)
    CacheEntry.objects.all().delete()
