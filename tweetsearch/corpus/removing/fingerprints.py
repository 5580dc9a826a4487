"""Recognise a removed tweet when one of two readings of it has no platform's id.

A made-up id comes from the text, the author and the date, so it changes when a file is read with
another author column or date order. A fingerprint hashes the three apart, to compare what it can.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from unicodedata import normalize

from summarizer.text.retweets import split_prefix
from tweetsearch.corpus import ids
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.models import Fingerprint
from tweetsearch.corpus.records import Record

CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1254", "cp1256", "mac-roman")
ENCODINGS = (*CODE_PAGES, "utf-8", "cp932", "cp949", "gb18030")
LONG_TEXT = 30
"""From this many characters, two people seldom write the same text without copying it."""


def store(posts: Iterable[Record], *, is_unique: bool = False) -> None:
    written = [post for post in posts if post.text.strip()]
    rows = [_of(each, is_unique) for post in written for each in (post, *_recoded(post))]
    Fingerprint.objects.bulk_create(rows, ignore_conflicts=True)


def recognised(records: Sequence[Record]) -> list[bool]:
    """For each record, whether it is or retweets a tweet whose fingerprint is stored."""
    posts = [[(text_hash(post.text), post) for post in _posts_in(each)] for each in records]
    stored = defaultdict(list)
    for each in _with_texts(hashed for own in posts for hashed, _ in own):
        stored[each.text].append(each)
    return [
        any(_is_same(removed, post) for hashed, post in own for removed in stored.get(hashed, ()))
        for own in posts
    ]


def removed_texts(texts: Collection[str]) -> set[str]:
    """Those that a removed tweet had, whoever else may have written them."""
    known = {each.text for each in _with_texts(map(text_hash, texts))}
    return {text for text in texts if text_hash(text) in known}


def text_hash(text: str) -> str:
    """Of a text that is mostly ASCII, only that part counts: a wrong encoding leaves it alone."""
    text = normalize("NFC", text)
    plain = text.encode("ascii", "ignore").decode()
    return digest(" ".join((plain if _is_mostly_ascii(text) else text).split()))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _recoded(post: Record) -> Iterator[Record]:
    """The post as other encodings read it, in case its file was read in the wrong code page."""
    if not (_is_mostly_ascii(post.text) or ids.is_from_platform(post.id)):
        for wrong, right in product(CODE_PAGES, ENCODINGS):
            with suppress(UnicodeError):
                yield replace(post, text=post.text.encode(wrong).decode(right))


def _is_mostly_ascii(text: str) -> bool:
    return 4 * len(text.encode("ascii", "ignore")) >= 3 * len(text)


def _is_same(removed: Fingerprint, post: Record) -> bool:
    other, is_long = _of(post), len(post.text) >= LONG_TEXT
    if removed.has_platform_id and other.has_platform_id:
        return False  # The ids settle it.
    same_author, same_time = _agree(removed.author, other.author), _agree(removed.time, other.time)
    if same_author or (removed.is_unique and (is_long or same_time)):
        return True
    if False in (same_author, same_time):
        return False
    # Nothing disagrees. A short text alone, such as "Good morning", must not take everyone's.
    may_be_it = not other.has_platform_id and (removed.is_unique or not other.author)
    return same_time or is_long or may_be_it


def _agree(one: str, other: str) -> bool | None:
    return one == other if one and other else None


def _posts_in(record: Record) -> Iterator[Record]:
    yield record
    if record.original:
        yield record.original
    elif (retweet := split_prefix(record.text))[0]:
        yield Record("", retweet[1], retweet[0])


def _with_texts(hashes: Iterable[str]) -> Iterable[Fingerprint]:
    return Fingerprint.objects.filter(text__in=backend().texts(set(hashes)))


def _of(post: Record, is_unique: bool = False) -> Fingerprint:
    return Fingerprint(
        text=text_hash(post.text),
        author=digest(post.author.lower()) if post.author else "",
        time=digest(_in_either_order(post.created_at)) if post.created_at else "",
        has_platform_id=ids.is_from_platform(post.id),
        is_unique=is_unique,
    )


def _in_either_order(moment: datetime) -> str:
    """The same for 3 April and March 4."""
    moment = moment.astimezone(UTC)
    return f"{moment.year} {sorted([moment.day, moment.month])} {moment:%H:%M:%S}"
