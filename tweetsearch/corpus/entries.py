"""Records on their way into the tweet table, with what is derived from their text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import connection

import summarizer
from tweetsearch.corpus import tokens
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.merging import merge
from tweetsearch.corpus.models import Account, Collection, Tweet
from tweetsearch.corpus.records import Record

ANALYSIS = f"{summarizer.ANALYSIS_VERSION}.{tokens.VERSION}"
COLUMNS = (
    "id collection_id load_id listed external_id text author_id original_id created_at followers "
    "retweets likes lang reply_to reply_to_author quote_of links features"
).split()


@dataclass(slots=True)
class Entry:
    record: Record
    listed: bool
    load_id: int | None = None
    tokens: list[str] = field(default_factory=list)
    features: bytes = b""

    @classmethod
    def of(cls, tweet: Tweet) -> Entry:
        return cls(tweet.record(), tweet.listed, tweet.load_id)

    def merged(self, other: Entry) -> Entry:
        return Entry(merge(self.record, other.record), self.listed or other.listed, self.load_id)

    def analyse(self) -> Entry:
        self.tokens = tokens.tokens(self.record) if self.listed else []
        self.features = b"" if self.record.original else features(self.record)
        return self


def features(record: Record) -> bytes:
    return summarizer.pack(for_summarizer(record))


def for_summarizer(record: Record) -> summarizer.Tweet:
    return summarizer.Tweet(
        id=record.id,
        text=record.text,
        author=record.author,
        followers=record.followers,
        retweets=record.retweets,
        retweet_of=record.original.id if record.original else None,
    )


def write(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Insert analysed entries. `ids` has the primary key for each of them and their originals."""
    accounts = _account_ids(collection, (entry.record for entry in entries))
    adapt_time = connection.ops.adapt_datetimefield_value
    rows = [
        (
            ids[record.id],
            collection.pk,
            entry.load_id,
            entry.listed,
            record.id,
            record.text,
            accounts[record.author.lower()] if record.author else None,
            ids[record.original.id] if record.original else None,
            adapt_time(record.created_at),
            record.followers,
            record.retweets,
            record.likes,
            record.lang or "",
            record.reply_to or "",
            record.reply_to_author or "",
            record.quote_of or "",
            "\n".join(record.links),
            entry.features,
        )
        for entry in entries
        for record in [entry.record]
    ]
    backend().write_tweets(COLUMNS, rows, [entry.tokens for entry in entries])


def rewrite(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Replace stored tweets, under the same primary keys."""
    if entries:
        backend().delete_tweets([ids[entry.record.id] for entry in entries])
        write(collection, [entry.analyse() for entry in entries], ids)


def primary_keys(tweets: Iterable[Tweet]) -> dict[str, int]:
    """The `ids` that rewriting these tweets needs."""
    return {
        tweet.external_id: tweet.pk
        for stored in tweets
        for tweet in (stored, stored.original)
        if tweet
    }


def _account_ids(collection: Collection, records: Iterable[Record]) -> dict[str, int]:
    """Find or create the authors. Of an account's names, all orders of loading keep the same."""
    authors: dict[str, tuple[str, str]] = {}
    for record in records:
        if record.author:
            key, seen = record.author.lower(), (record.author_name or "", record.author)
            authors[key] = max(seen, authors.get(key, seen))

    ids = {}
    stored = Account.objects.filter(collection=collection, key__in=authors)
    for pk, key, name in stored.values_list("pk", "key", "name"):
        ids[key] = pk
        new_name, handle = authors.pop(key)
        if new_name > name:
            Account.objects.filter(pk=pk).update(name=new_name, handle=handle)

    ids.update(zip(authors, backend().reserve_ids(Account, len(authors)), strict=True))
    rows = ((ids[key], collection.pk, key, *names) for key, names in authors.items())
    backend().insert(Account, ["id", "collection_id", "key", "name", "handle"], rows)
    return ids
