"""What is derived from a post's text. This needs no Django, so a second process can do it."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import summarizer
from summarizer.pile.packing import language_of
from summarizer.text.languages import canonical, detect_all
from summarizer.text.retweets import split_retweet
from summarizer.text.versions import fingerprint
from tweetsearch.corpus import ids
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.records import Record

ANALYSIS = f"{summarizer.ANALYSIS_VERSION}.{tokens.VERSION}.{fingerprint()}"
"""Changes with our own rules, and with the stemmer, word lists, detector and vectors."""

Analysis = tuple[str, bytes, str]
"""The index tokens, between spaces; the summarizer's features; and the language, or ""."""

_READ_FIELDS = "id text author followers retweets lang reply_to reply_to_author links extra".split()
_read_fields = attrgetter(*_READ_FIELDS)


def analyse(posts: Sequence[tuple[Record, bool]]) -> list[Analysis]:
    """Each post comes with whether it is listed. A retweet's features are its original's."""
    records = [record for record, _ in posts]
    own = iter(features(record for record in records if not record.original))
    packed = [b"" if record.original else next(own) for record in records]
    indexed = [tokens.tokens(record) if listed else "" for record, listed in posts]
    return list(zip(indexed, packed, _languages(records, packed), strict=True))


def flattened(record: Record) -> tuple[Any, ...]:
    """What `analyse` reads, as a tuple, which reaches another process several times faster."""
    original = record.original and (record.original.id, "", record.original.author)
    return _read_fields(record), original


def analyse_flattened(posts: Sequence[tuple[tuple[Any, ...], bool]]) -> list[Analysis]:
    return analyse([(_restored(*flat), listed) for flat, listed in posts])


def _restored(values: tuple[Any, ...], original: tuple[Any, ...] | None) -> Record:
    fields = dict(zip(_READ_FIELDS, values, strict=True))
    return Record(**fields, original=Record(*original) if original else None)


def _languages(records: Sequence[Record], packed: Sequence[bytes]) -> list[str]:
    """The file's, or else what was detected. Packing has done that for all but the retweets."""
    bodies = [None if record.lang else split_retweet(record.text)[1] for record in records]
    found = {
        body: language_of(own) for body, own in zip(bodies, packed, strict=True) if body and own
    }
    unread = {body for body in bodies if body and body not in found}
    found.update(zip(unread, detect_all(unread), strict=True))
    return [
        canonical(record.lang) if record.lang else found.get(body or "") or ""
        for record, body in zip(records, bodies, strict=True)
    ]


def features(records: Iterable[Record]) -> list[bytes]:
    return summarizer.pack_all(
        for_summarizer(record, ids.across_collections(record.id, record.text)) for record in records
    )


def for_summarizer(record: Record, tweet_id: str | None = None) -> summarizer.Tweet:
    return summarizer.Tweet(
        id=tweet_id or record.id,
        text=record.text,
        author=record.author,
        followers=record.followers,
        retweets=record.retweets,
        retweet_of=record.original.id if record.original else None,
        lang=record.lang,
    )
