"""Stream stored tweets out. Model objects would take several times as long as the rows."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record

BATCH_SIZE = 500
COLUMNS = (
    "pk original external_id text author__handle author__name created_at followers retweets likes "
    "lang reply_to reply_to_author quote_of links extra"
).split()

_encode = json.JSONEncoder(check_circular=False).encode


def by_key(ids: list[int]) -> dict[int, Record]:
    """The records with these primary keys, in the order of storing. Some may be gone."""
    rows = _rows(ids, COLUMNS)
    wanted = list({row[1] for row in rows if row[1]})
    originals = {row[0]: _record(None, *row[2:]) for row in _rows(wanted, COLUMNS)}
    return {row[0]: _record(originals.get(row[1]), *row[2:]) for row in rows}


def keyed_records(tweets: TweetQuerySet) -> Iterator[tuple[int, Record]]:
    return (item for ids in _batches(tweets) for item in by_key(ids).items())


def external_ids(tweets: TweetQuerySet) -> Iterator[str]:
    return (row[0] for ids in _batches(tweets) for row in _rows(ids, ["external_id"]))


def records(tweets: TweetQuerySet) -> Iterator[Record]:
    return (record for _, record in keyed_records(tweets))


def json_line(value: dict[str, Any]) -> str:
    # Escaped to ASCII, so that no terminal's encoding or idea of a line end can damage it.
    return _encode(value) + "\n"


def json_lines(found: Iterable[Record]) -> Iterator[str]:
    return (json_line(record.as_json()) for record in found)


def _batches(tweets: TweetQuerySet) -> Iterator[list[int]]:
    """A reader who stalls holds one batch, and no open cursor."""
    ids = tweets.primary_keys()
    return (ids[start : start + BATCH_SIZE].tolist() for start in range(0, len(ids), BATCH_SIZE))


def _rows(ids: list[int], columns: Iterable[str]) -> list[Any]:
    return list(Tweet.objects.with_ids(ids).order_by("pk").values_list(*columns)) if ids else []


def _record(original: Record | None, *row: Any) -> Record:
    """What `Tweet.record` gives."""
    key, text, author, name, moment, followers, retweets, likes, *words, links, extra = row
    lang, reply_to, addressee, quote_of = words
    return Record(
        *(key, text, author, name or None, moment, followers, retweets, likes),
        *(lang or None, reply_to or None, addressee or None, quote_of or None),
        links=tuple(links.split("\n")) if links else (),
        original=original,
        extra=dict(sorted(extra.items())) if extra else {},
    )
