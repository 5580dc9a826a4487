"""Records on their way into the tweet table, with what is derived from their text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import orjson

from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.indexing.analysis import Analysis, analyse
from tweetsearch.corpus.merging import merge, with_values
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing import accounts, columns

COLUMNS = (
    "id collection_id load_id listed external_id text author_id original_id created_at followers "
    "retweets likes lang reply_to reply_to_author quote_of links extra features language"
).split()


@dataclass(slots=True)
class Entry:
    record: Record
    listed: bool
    load_id: int | None = None
    analysis: Analysis | None = None

    @classmethod
    def of(cls, tweet: Tweet) -> Entry:
        return cls(tweet.record(), tweet.listed, tweet.load_id).bare()

    def bare(self) -> Entry:
        """Without what belongs in its original's own row."""
        if not (original := self.record.original):
            return self
        record = replace(self.record, original=Record(original.id, "", original.author))
        return Entry(record, self.listed, self.load_id, self.analysis)

    def says_the_same_as(self, other: Entry) -> bool:
        return self.listed == other.listed and self.record == other.record

    def merged(self, other: Entry) -> Entry:
        both = Entry(merge(self.record, other.record), self.listed or other.listed, self.load_id)
        if other.analysis and both.says_the_same_as(other):
            both.analysis = other.analysis
        return both

    def with_values(self, values: dict[str, str]) -> Entry:
        record = with_values(self.record, values)
        return self if record is self.record else Entry(record, self.listed, self.load_id)


def analysed(entries: Sequence[Entry]) -> list[Analysis]:
    """Each entry's analysis. Those that lack one get it, all at once."""
    waiting = [entry for entry in entries if not entry.analysis]
    posts = [(entry.record, entry.listed) for entry in waiting]
    for entry, analysis in zip(waiting, analyse(posts), strict=True):
        entry.analysis = analysis
    return [entry.analysis for entry in entries if entry.analysis]


def write(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Insert entries. `ids` has the primary key for each of them and their originals."""
    records = [entry.record for entry in entries]
    authors = accounts.store(collection, records)
    columns.note(collection, records)
    as_column, collection_id = backend().moment, collection.pk
    analyses = analysed(entries)
    rows = [
        (
            ids[record.id],
            collection_id,
            entry.load_id,
            entry.listed,
            record.id,
            record.text,
            author_id,
            ids[record.original.id] if record.original else None,
            record.created_at and as_column(record.created_at),
            record.followers,
            record.retweets,
            record.likes,
            record.lang or "",
            record.reply_to or "",
            record.reply_to_author or "",
            record.quote_of or "",
            "\n".join(record.links),
            orjson.dumps(record.extra).decode() if record.extra else None,
            packed,
            language,
        )
        for entry, record, author_id, (_, packed, language) in zip(
            entries, records, authors, analyses, strict=True
        )
    ]
    backend().write_tweets(COLUMNS, rows, [tokens for tokens, _, _ in analyses])


def rewrite(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Replace stored tweets, under the same primary keys."""
    if entries:
        records = {ids[entry.record.id]: entry.record for entry in entries}
        vectors.forget_changed(collection, records)
        backend().delete_tweets(list(records))
        write(collection, entries, ids)


def primary_keys(tweets: Iterable[Tweet]) -> dict[str, int]:
    """The `ids` that rewriting these tweets needs."""
    return {
        tweet.external_id: tweet.pk
        for stored in tweets
        for tweet in (stored, stored.original)
        if tweet
    }
