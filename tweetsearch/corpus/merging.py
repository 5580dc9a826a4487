"""Combine two copies of a tweet. The order of the copies never matters."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, time
from typing import Any, TypeVar

from summarizer.text.retweets import before_cut
from tweetsearch.corpus import mojibake
from tweetsearch.corpus.records import Record, column_key

T = TypeVar("T")

PLATFORM_NOTICE = "account is temporarily unavailable because it violates"
TAG = re.compile(r"</?(?:a|span|img|br)\b[^<>]*>")


def merge(one: Record, other: Record) -> Record:
    """Keep the fuller text, the higher counts, and whatever only one copy knows."""
    if one == other:
        return one
    return Record(
        id=one.id,
        text=one.text if one.text == other.text else max(one.text, other.text, key=_fullness),
        author=_either(preferred_handle, one.author, other.author),
        author_name=_either(max, one.author_name, other.author_name),
        created_at=_either(_preferred_time, one.created_at, other.created_at),
        followers=_either(max, one.followers, other.followers),
        retweets=_either(max, one.retweets, other.retweets),
        likes=_either(max, one.likes, other.likes),
        lang=_either(min, one.lang, other.lang),
        reply_to=_either(_preferred_id, one.reply_to, other.reply_to),
        reply_to_author=_either(min, one.reply_to_author, other.reply_to_author),
        quote_of=_either(_preferred_id, one.quote_of, other.quote_of),
        links=max(one.links, other.links, key=lambda links: (len(links), links)),
        original=_either(_merge_originals, one.original, other.original),
        extra=_merge_columns(one.extra, other.extra),
    )


def differing(one: dict[str, str], other: dict[str, str]) -> dict[str, str]:
    """The kept values of `one` for which `other` has another."""
    theirs = {column_key(name): value for name, value in other.items()}
    return {
        name: value for name, value in one.items() if theirs.get(column_key(name), value) != value
    }


def with_values(record: Record, values: dict[str, str]) -> Record:
    """The record with these kept values in place of those that differ."""
    if not (record.extra and (chosen := differing(values, record.extra))):
        return record
    cells = {column_key(name): (name, value) for name, value in record.extra.items()}
    cells |= {column_key(name): (name, value) for name, value in chosen.items()}
    return replace(record, extra=dict(sorted(cells.values())))


def preferred_handle(one: str, other: str) -> str:
    """A Bluesky account goes by its DID only until a file gives its handle."""
    return min(one, other, key=lambda handle: (handle.startswith("did:"), handle))


def _preferred_id(one: str, other: str) -> str:
    """A Mastodon post's address names it everywhere, and its number on one server only."""
    return min(one, other, key=lambda tweet_id: (tweet_id.isdigit(), tweet_id))


def _preferred_time(one: datetime, other: datetime) -> datetime:
    """The earlier, unless it is midnight, which stands for a day whose time a file did not give."""
    return min(one, other, key=lambda moment: (moment.time() == time.min, moment))


def _merge_originals(one: Record, other: Record) -> Record:
    if one.id == other.id:
        return merge(one, other)
    return min(one, other, key=lambda original: original.id)


def _merge_columns(one: dict[str, str], other: dict[str, str]) -> dict[str, str]:
    """Each column once. Where the copies disagree, the value that sorts last."""
    cells = sorted([*one.items(), *other.items()], key=lambda cell: cell[::-1])
    return dict(sorted({column_key(name): (name, value) for name, value in cells}.values()))


def _either(choose: Callable[[Any, Any], Any], one: T | None, other: T | None) -> T | None:
    if one is None or other is None:
        return other if one is None else one
    chosen: T = choose(one, other)
    return chosen


def _fullness(text: str) -> tuple[bool, int, int, str]:
    """Garbled letters and leftover tags add length but no content, so a repaired copy wins."""
    content = before_cut(TAG.sub("", mojibake.repair(text))).rstrip()
    return PLATFORM_NOTICE not in text, len(content), -len(text), text
