"""Records on their way into the tweet table, with what is derived from their text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import summarizer
from tweetsearch.corpus import tokens
from tweetsearch.corpus.analysis import Analysis, analyse
from tweetsearch.corpus.backends import backend, keyed, update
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


def analysed(entries: Sequence[Entry]) -> list[Analysis]:
    """Each entry's analysis. Those that lack one get it, all at once."""
    waiting = [entry for entry in entries if not entry.analysis]
    posts = [(entry.record, entry.listed) for entry in waiting]
    for entry, analysis in zip(waiting, analyse(posts), strict=True):
        entry.analysis = analysis
    return [entry.analysis for entry in entries if entry.analysis]


def write(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Insert entries. `ids` has the primary key for each of them and their originals."""
    accounts = _account_ids(collection, [entry.record for entry in entries])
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
            accounts[record.author.lower()] if record.author else None,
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
            packed,
        )
        for entry, (_, packed) in zip(entries, analyses, strict=True)
        for record in [entry.record]
    ]
    backend().write_tweets(COLUMNS, rows, [found for found, _ in analyses])


def rewrite(collection: Collection, entries: Sequence[Entry], ids: Mapping[str, int]) -> None:
    """Replace stored tweets, under the same primary keys."""
    if entries:
        backend().delete_tweets([ids[entry.record.id] for entry in entries])
        write(collection, entries, ids)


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
            key, names = record.author.lower(), (record.author_name or "", record.author)
            if authors.setdefault(key, names) != names:
                authors[key] = _preferred(names, authors[key])

    ids, renamed = {}, []
    stored = Account.objects.filter(keyed(Account, "key", authors, collection.pk))
    for pk, key, name, handle in stored.values_list("pk", "key", "name", "handle"):
        ids[key] = pk
        if (names := _preferred(authors.pop(key), (name, handle))) != (name, handle):
            renamed.append((*names, pk))
    update(Account, ["name", "handle"], renamed)

    ids.update(zip(authors, backend().reserve_ids(Account, len(authors)), strict=True))
    collection_id = collection.pk
    rows = [(ids[key], collection_id, key, *names) for key, names in authors.items()]
    backend().insert(Account, ["id", "collection_id", "key", "name", "handle"], rows)
    return ids


def _preferred(one: tuple[str, str], other: tuple[str, str]) -> tuple[str, str]:
    """A display name and a handle, chosen as `merge` chooses them."""
    return max(one[0], other[0]), min(one[1], other[1])
