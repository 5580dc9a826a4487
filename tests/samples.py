"""Put fictional tweets in the test database, and run its jobs."""

from datetime import UTC, datetime, timedelta

from tweetsearch.corpus.models import Collection, Load
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing import store
from tweetsearch.jobs import running
from tweetsearch.jobs.models import Job

START = datetime(2024, 3, 12, 6, tzinfo=UTC)


def tweet(number, text, **fields):
    """Tweet `t<number>` by `user<number>`, posted that many minutes after START."""
    usual = {"author": f"user{number}", "created_at": START + timedelta(minutes=number)}
    return Record(f"t{number}", text, **usual | fields)


def retweet(number, original, **fields):
    return tweet(number, f"RT @{original.author}: {original.text}", original=original, **fields)


def load(tweets, name="Coast", **collection_fields):
    """Store records or plain texts, and return the `Load`."""
    collection, _ = Collection.objects.get_or_create(name=name, defaults=collection_fields)
    records = [tweet(n, t) if isinstance(t, str) else t for n, t in enumerate(tweets, 1)]
    delivery = Load.objects.create(collection=collection)
    store.save(delivery, store.Batch(records))
    store.finish(collection)
    return delivery


def collect(tweets, name="Coast", **collection_fields):
    """Store records or plain texts, and return their collection."""
    return load(tweets, name, **collection_fields).collection


def run_jobs():
    """Do in this thread what a worker would."""
    while job := Job.objects.oldest_due():
        if running.claim(job):
            running.execute(job)
