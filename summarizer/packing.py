"""Analyse a tweet once, into the few bytes that ranking needs.

A packed tweet is a header and then its tokens in order, all little-endian. Words are stored as
hashes, so packed tweets need no shared vocabulary.
"""

import math
import struct
from enum import IntEnum
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
import Stemmer

from summarizer import readability, text
from summarizer.records import Tweet
from summarizer.spelling import is_known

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
# A stem and a form together name a term. Stop words and emoji, which are not terms, have form 0.
TOKEN = np.dtype([("stem", "<u4"), ("form", "<u2")])

_HEADER = struct.Struct("<3Q3f4BH")
_STEMMER = Stemmer.Stemmer("english", 0)
_FULL_LENGTH = 130  # A copy this long may have been cut to fit 140 characters, with no mark.


class Flag(IntEnum):
    COPY = 1
    """A retweet, by id or by "RT @name"."""
    MAYBE_CUT = 2
    """A copy whose last token may be incomplete, and may not be the original's last."""
    CUT = 4
    """The text breaks off with an ellipsis."""
    REPLY = 8
    """The text starts with an account's name."""


class _Chunk(NamedTuple):
    tokens: bytes
    words: int
    stops: int
    syllables: int
    unknown: int
    symbols: int
    hashtags: int
    accounts: int


def pack(tweet: Tweet) -> bytes:
    """Everything that `rank` needs to know of one tweet."""
    credited, body = text.split_retweet(tweet.text)
    chunks = text.chunks(body) or [""]
    tokens, *counts = zip(*map(_analyse, chunks), strict=True)
    words, stops, syllables, unknown, symbols, hashtags, accounts = map(sum, counts)
    last = len(chunks) - 1
    while last and not counts[0][last]:  # Links, names and emoji may trail the last word.
        last -= 1
    sentences = stops + (not any(counts[1][last:]))
    author = credited or tweet.author
    header = _HEADER.pack(
        _id_key(tweet.id),
        _id_key(tweet.retweet_of) if tweet.retweet_of else 0,
        _account_key(author) if author else 0,
        # A retweeter's followers say nothing about the author.
        _count(None if credited else tweet.followers, unknown=math.nan),
        _count(tweet.retweets, unknown=0),
        readability.reading_ease(words, sentences, syllables, unknown, symbols),
        *_as_bytes(words, unknown, hashtags, accounts),
        _flags(tweet, body, chunks[last], is_copy=bool(credited or tweet.retweet_of)),
    )
    return header + b"".join(tokens)


def stem_key(term: str) -> int:
    """The `stem` field of a term's token."""
    return int.from_bytes(_digest(_STEMMER.stemWord(term), 4), "little")


@lru_cache(maxsize=1 << 18)
def _analyse(chunk: str) -> _Chunk:
    packed = []
    words = syllables = unknown = hashtags = accounts = 0
    for token in text.tokens(chunk):
        packed.append(_pack_token(token.term, token.is_term))
        accounts += token.kind == "account"
        hashtags += token.kind == "hashtag"
        if token.kind in ("word", "hashtag"):
            word = token.written.lstrip("#").lower().replace("’", "'").removesuffix("'s")
            words += 1
            syllables += readability.syllables(word)
            unknown += not is_known(word)
    stops, symbols = readability.ends_sentence(chunk), readability.abnormal_symbols(chunk)
    return _Chunk(b"".join(packed), words, stops, syllables, unknown, symbols, hashtags, accounts)


@lru_cache(maxsize=1 << 16)
def _pack_token(term: str, is_term: bool) -> bytes:
    form = (int.from_bytes(_digest(term, 2), "little") or 1) if is_term else 0
    return struct.pack("<IH", stem_key(term), form)


def _flags(tweet: Tweet, body: str, last_word: str, *, is_copy: bool) -> int:
    flags = Flag.REPLY if body.startswith("@") else 0
    # In a short tweet, three dots are a pause; in a full one, a feed ran out of room.
    is_full = len(tweet.text) >= _FULL_LENGTH
    if "…" in last_word or "…" in body[-3:] or (is_full and last_word.endswith("...")):
        flags |= Flag.CUT
    if is_copy:
        flags |= Flag.COPY
        if is_full or body.rstrip().endswith(("…", "...")):
            flags |= Flag.MAYBE_CUT
    return flags


def _as_bytes(words: int, *counts: int) -> tuple[int, ...]:
    """Counts that fit a byte each, in the same proportion to the words."""
    largest = max(words, *counts)
    if largest < 256:
        return words, *counts
    return tuple(count * 255 // largest for count in (words, *counts))


def _count(value: int | None, unknown: float) -> float:
    # Some exports write -1 or NaN for a count that they lack.
    return min(value, MAX_COUNT) if value is not None and value >= 0 else unknown


def _id_key(tweet_id: str) -> int:
    """Never 0. Numeric ids keep their order, so that ties go to the earlier tweet."""
    name = str(tweet_id)
    if len(name) < 20 and name.isascii() and name.isdigit() and (name[0] != "0" or name == "0"):
        return int(name) + 1
    return int.from_bytes(_digest(name, 8), "little") | 1 << 63


def _account_key(name: str) -> int:
    return int.from_bytes(_digest(name.lstrip("@").lower(), 8), "little")


def _digest(name: str, size: int) -> bytes:
    return blake2b(name.encode(errors="surrogatepass"), digest_size=size).digest()
