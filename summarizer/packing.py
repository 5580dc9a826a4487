"""Analyse a tweet once, into the few bytes that ranking needs.

A packed tweet is a header and then its tokens in order, all little-endian. Words are stored as
hashes, so packed tweets need no shared vocabulary.
"""

import math
import struct
from hashlib import blake2b
from typing import Final

import numpy as np

from summarizer import text
from summarizer.chunks import ANY_FULL_STOP, ANY_WORD, CHUNKS, counts
from summarizer.readability import reading_ease
from summarizer.records import Tweet

ANALYSIS_VERSION = 1
"""Goes up whenever `pack` gives other bytes for the same tweet."""

MAX_COUNT = 10**18
"""Larger counts of followers or retweets are read as this."""

HEADER = np.dtype(
    [
        ("id", "<u8"),
        ("retweet_of", "<u8"),  # 0 if none
        ("author", "<u8"),  # 0 if unknown
        ("followers", "<f4"),  # NaN if unknown
        ("retweets", "<f4"),
        ("ease", "<f4"),  # Formula 12
        ("words", "u1"),
        ("unknown", "u1"),
        ("hashtags", "u1"),
        ("accounts", "u1"),
        ("flags", "<u2"),
    ]
)

_HEADER = struct.Struct("<3Q3f4BH")
_FULL_LENGTH = 130  # A tweet this long may have been cut to fit 140 characters.


class Flag:
    """The bits of a header's `flags`."""

    COPY: Final = 1
    """A retweet, by id or by "RT @name"."""
    MAYBE_CUT: Final = 2
    """A copy whose last token may be incomplete, and may not be the original's last."""
    CUT: Final = 4
    """The text breaks off with an ellipsis."""
    REPLY: Final = 8
    """The text starts with an account's name."""


def pack(tweet: Tweet) -> bytes:
    """Everything that `rank` needs to know of one tweet."""
    credited, body = text.split_retweet(tweet.text)
    chunks = text.chunks(body) or [""]
    tokens, tallies = zip(*map(CHUNKS.__getitem__, chunks))  # noqa: B905 (all are pairs)
    words, full_stops, syllables, unknown, symbols, hashtags, accounts = counts(sum(tallies))
    last = len(chunks) - 1
    while last and not tallies[last] & ANY_WORD:  # Links, names and emoji may trail the words.
        last -= 1
    sentences = full_stops + (not sum(tallies[last:]) & ANY_FULL_STOP)
    author = credited or tweet.author
    header = _HEADER.pack(
        _id_key(tweet.id),
        _id_key(tweet.retweet_of) if tweet.retweet_of else 0,
        _hash(author.lstrip("@").lower()) if author else 0,
        # A retweeter's followers say nothing about the author.
        _count(None if credited else tweet.followers, unknown=math.nan),
        _count(tweet.retweets, unknown=0),
        reading_ease(words, sentences, syllables, unknown, symbols),
        *_fit_bytes((words, unknown, hashtags, accounts)),
        _flags(tweet, body, "".join(chunks[last:]), is_copy=bool(credited or tweet.retweet_of)),
    )
    return header + b"".join(tokens)


def _flags(tweet: Tweet, body: str, ending: str, *, is_copy: bool) -> int:
    """`ending` is the last word and what trails it."""
    flags = Flag.REPLY if body.startswith("@") else 0
    # In a short tweet, three dots are a pause; in a full one, a feed ran out of room.
    is_full = len(tweet.text) >= _FULL_LENGTH
    if _breaks_off(body, ending, "…") or (is_full and _breaks_off(body, ending, "...")):
        flags |= Flag.CUT
    if is_copy:
        flags |= Flag.COPY
        if is_full or body.rstrip().endswith(("…", "...")):
            flags |= Flag.MAYBE_CUT
    return flags


def _breaks_off(body: str, ending: str, dots: str) -> bool:
    """The dots end the words, or come just before a link, which a feed may follow with its tags."""
    return dots in body and (dots in ending or body.endswith(dots) or f"{dots} http" in body)


def _fit_bytes(values: tuple[int, ...]) -> tuple[int, ...]:
    """Values in the same proportions that fit a byte each."""
    largest = max(values)
    return values if largest < 256 else tuple(value * 255 // largest for value in values)


def _count(value: int | None, unknown: float) -> float:
    # Some exports write -1 or NaN for a count that they lack.
    if value is None or not value >= 0:
        return unknown
    return value if value < MAX_COUNT else MAX_COUNT


def _id_key(tweet_id: str) -> int:
    """Never 0. Numeric ids keep their order, so that ties go to the earlier tweet."""
    name = str(tweet_id)
    if len(name) < 20 and name.isascii() and name.isdigit() and (name[0] != "0" or name == "0"):
        return int(name) + 1
    return _hash(name) | 1 << 63


def _hash(name: str) -> int:
    digest = blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little")
