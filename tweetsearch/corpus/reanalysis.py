"""Rebuild features and index tokens from the stored text."""

from collections.abc import Callable

from tweetsearch.corpus import entries, store
from tweetsearch.corpus.models import Collection, CollectionQuerySet, Tweet
from tweetsearch.corpus.removal import batches


def outdated() -> CollectionQuerySet:
    """The collections that another version of the text analysis wrote."""
    return Collection.objects.filter(size__gt=0).exclude(analysis=entries.ANALYSIS)


def reanalyse(collection: Collection, report: Callable[[int, int], None] | None = None) -> None:
    tweets = Tweet.objects.filter(collection=collection)
    done, total = 0, tweets.count()
    for ids in batches(tweets):
        with store.turn(collection):
            batch = list(Tweet.objects.with_ids(ids).for_records())
            rebuilt = [entries.Entry.of(tweet) for tweet in batch]
            entries.rewrite(collection, rebuilt, entries.primary_keys(batch))
        done += len(ids)
        if report:
            report(done, total)
    Collection.objects.filter(pk=collection.pk).update(analysis=entries.ANALYSIS)
    store.recount(collection)
