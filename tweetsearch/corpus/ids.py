"""Which tweet an id names.

A platform's id names one tweet everywhere. So does one that starts with `~`, which a reader made
up from the post. But many files number their rows 1, 2, 3…, so a row number names a tweet only
together with its text. A collection's second tweet with row number 5 is stored as `5~digest`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import TYPE_CHECKING
from zlib import crc32

from summarizer.text.retweets import before_cut, split_prefix

if TYPE_CHECKING:
    from tweetsearch.corpus.records import Record


def is_local(tweet_id: str) -> bool:
    """Whether the same id may name another tweet in another collection."""
    return _is_row_number(as_read(tweet_id))


def is_from_platform(tweet_id: str) -> bool:
    return not tweet_id.startswith("~") and not is_local(tweet_id)


def as_read(tweet_id: str) -> str:
    """The id that the file gave, before `settled`."""
    number = tweet_id.partition("~")[0]
    return number if _is_row_number(number) else tweet_id


def settled(record: Record, holder: Callable[[str], Record | None]) -> Record:
    """The record under an id that is free or its own. `holder` gives the tweet that has an id."""
    if _is_row_number(record.id) and (other := holder(record.id)) and not _alike(record, other):
        return replace(record, id=_second_choice(record.id, record.text))
    return record


def possible(record: Record) -> tuple[str, ...]:
    """The ids under which a collection may hold this tweet."""
    given = as_read(record.id)
    return (given, _second_choice(given, record.text)) if _is_row_number(given) else (given,)


def across_collections(record: Record) -> str:
    """An id that no other tweet has anywhere. Row numbers keep their order, which breaks ties."""
    if _is_row_number(record.id):
        return f"{record.id}{crc32(record.text.encode()):010}"
    return record.id


def author_did(tweet_id: str) -> str | None:
    """The permanent name of a Bluesky post's account, whose handle a file may not give."""
    return tweet_id.split("/")[2].lower() if tweet_id.startswith("at://did:") else None


def _is_row_number(tweet_id: str) -> bool:
    """Too short to be a platform's: tweets passed eight digits in 2007."""
    return len(tweet_id) <= 8 and tweet_id.isdigit()


def _second_choice(number: str, text: str) -> str:
    return f"{number}~{sha256(text.encode()).hexdigest()[:12]}"


def _alike(one: Record, other: Record) -> bool:
    shorter, longer = sorted((before_cut(each.text).rstrip() for each in (one, other)), key=len)
    return split_prefix(shorter)[1] in longer
