"""Stream stored tweets out."""

import json
from collections.abc import Iterable, Iterator

from tweetsearch.corpus.models import TweetQuerySet
from tweetsearch.corpus.records import Record


def records(tweets: TweetQuerySet) -> Iterator[Record]:
    return (tweet.record() for tweet in tweets.for_records().order_by("pk").iterator())


def json_lines(found: Iterable[Record]) -> Iterator[str]:
    # Escaped to ASCII, so that no terminal's encoding or idea of a line end can damage it.
    return (json.dumps(record.as_json()) + "\n" for record in found)
