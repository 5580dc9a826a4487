"""Stream stored tweets out."""

import json
from collections.abc import Iterable, Iterator

from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record

BATCH_SIZE = 500


def records(tweets: TweetQuerySet) -> Iterator[Record]:
    """In the order of storing. A reader who stalls holds one batch, and no open cursor."""
    ids = tweets.primary_keys()
    for start in range(0, len(ids), BATCH_SIZE):
        found = Tweet.objects.records(ids[start : start + BATCH_SIZE].tolist())
        yield from map(found.pop, sorted(found))


def json_lines(found: Iterable[Record]) -> Iterator[str]:
    # Escaped to ASCII, so that no terminal's encoding or idea of a line end can damage it.
    return (json.dumps(record.as_json()) + "\n" for record in found)
