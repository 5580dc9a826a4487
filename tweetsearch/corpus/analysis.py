"""What is derived from a post's text. This needs no Django, so a second process can do it."""

from collections.abc import Iterable, Sequence

import summarizer
from tweetsearch.corpus import ids
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.tokens import tokens

Analysis = tuple[str, bytes]
"""The index tokens, between spaces, and the summarizer's features."""


def analyse(posts: Sequence[tuple[Record, bool]]) -> list[Analysis]:
    """Each post comes with whether it is listed. A retweet's features are its original's."""
    packed = iter(features(record for record, _ in posts if not record.original))
    return [
        (" ".join(tokens(record)) if listed else "", b"" if record.original else next(packed))
        for record, listed in posts
    ]


def features(records: Iterable[Record]) -> list[bytes]:
    return summarizer.pack_all(
        for_summarizer(record, ids.across_collections(record)) for record in records
    )


def for_summarizer(record: Record, tweet_id: str | None = None) -> summarizer.Tweet:
    return summarizer.Tweet(
        id=tweet_id or record.id,
        text=record.text,
        author=record.author,
        followers=record.followers,
        retweets=record.retweets,
        retweet_of=record.original.id if record.original else None,
    )
