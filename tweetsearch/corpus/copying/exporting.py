"""Stream stored tweets out."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record

BATCH_SIZE = 500

_encode = json.JSONEncoder(check_circular=False).encode


def record_batches(tweets: TweetQuerySet) -> Iterator[dict[int, Record]]:
    return map(Tweet.objects.records, _batches(tweets))


def external_ids(tweets: TweetQuerySet) -> Iterator[str]:
    return (row[0] for ids in _batches(tweets) for row in Tweet.objects.rows(ids, ["external_id"]))


def records(tweets: TweetQuerySet) -> Iterator[Record]:
    return (record for batch in record_batches(tweets) for record in batch.values())


def json_line(value: dict[str, Any]) -> str:
    # Escaped to ASCII, so that no terminal's encoding or idea of a line end can damage it.
    return _encode(value) + "\n"


def json_lines(found: Iterable[Record]) -> Iterator[str]:
    return (json_line(record.as_json()) for record in found)


def _batches(tweets: TweetQuerySet) -> Iterator[list[int]]:
    """A reader who stalls holds one batch, and no open cursor."""
    ids = tweets.primary_keys()
    return (ids[start : start + BATCH_SIZE].tolist() for start in range(0, len(ids), BATCH_SIZE))
