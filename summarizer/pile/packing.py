"""Analyse a tweet once, into the few bytes that ranking needs.

A packed tweet is a header and then its tokens in order, all little-endian. Words are stored as
hashes, so packed tweets need no shared vocabulary. That is all that the paper's methods read, and
all that version 1 wrote. Three parts follow it: the tweet's tokens in its own language, unless that
is English; the numbers of its word pieces, padded to a whole number of tokens; and a footer.
"""

import math
from binascii import crc32
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import islice, pairwise
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from summarizer import text
from summarizer.arrays import Ints, ranges
from summarizer.records import Tweet
from summarizer.text.analysis import TOKEN, Trait
from summarizer.text.content import own_tokens
from summarizer.text.languages import ENGLISH, identify
from summarizer.text.prose import Prose
from summarizer.text.readability import reading_ease

ANALYSIS_VERSION = 3
"""Goes up whenever `pack` gives other bytes for the same tweet."""

BLOCK_SIZE = 20_000
"""How many tweets are read at once. It bounds memory, and changes no result."""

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

FOOTER = np.dtype(
    [("own_tokens", "<u4"), ("pieces", "<u4"), ("checksum", "<u4"), ("language", "S6")]
)

_Section = tuple[NDArray[Any], Ints]  # Values end to end, and how many each tweet has.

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
    FOOTER: Final = 16
    """The tokens are followed by more, which a `FOOTER` counts."""
    NUMBER: Final = 32
    """The text has a number, in digits or in English words."""
    FIGURE: Final = 64
    """It has one that is not a year."""


def pack(tweet: Tweet) -> bytes:
    """Everything that `rank` needs to know of one tweet. For many, `pack_all` is far quicker."""
    return pack_all([tweet])[0]


def pack_all(tweets: Iterable[Tweet], *, meaning: bool = True) -> list[bytes]:
    """What `pack` gives for each tweet.

    Without `meaning`, languages and word pieces are left out. The paper's methods use neither.
    """
    packed: list[bytes] = []
    unread = iter(tweets)
    while block := list(islice(unread, BLOCK_SIZE)):
        packed += _pack_block(block, meaning)
    return packed


def language_of(packed: bytes) -> str | None:
    """The language that a tweet was packed in: its `lang`, or else the one detected."""
    if not packed[HEADER.itemsize - HEADER["flags"].itemsize] & Flag.FOOTER:
        return None
    return packed[-FOOTER["language"].itemsize :].rstrip(b"\0").decode() or None


def _pack_block(tweets: list[Tweet], meaning: bool) -> list[bytes]:
    credited, bodies = zip(*[text.split_retweet(tweet.text) for tweet in tweets], strict=True)
    prose = Prose(bodies)
    headers = _signals(tweets, credited)
    headers["ease"] = reading_ease(
        prose.words, prose.sentences, prose.syllables, prose.unknown, prose.symbols
    )
    # Where one of these is too large for its byte, all shrink in proportion.
    largest = np.maximum(prose.words, prose.accounts).clip(255)
    for name in "words", "unknown", "hashtags", "accounts":
        headers[name] = getattr(prose, name) * 255 // largest
    headers["flags"] = list(map(_flags, tweets, credited, bodies, prose.last_word.tolist()))
    numbers = prose.count(Trait.NUMBER)
    headers["flags"][numbers > 0] |= Flag.NUMBER
    headers["flags"][numbers > prose.count(Trait.YEAR)] |= Flag.FIGURE

    sections = [(headers, np.ones(len(tweets), np.intp)), (prose.tokens, prose.lengths)]
    if meaning:
        headers["flags"] |= Flag.FOOTER
        sections += _meaning(tweets, bodies, prose)
    return _interleaved(sections)


def _meaning(tweets: list[Tweet], bodies: Sequence[str], prose: Prose) -> list[_Section]:
    languages = identify(bodies, prose, [tweet.lang for tweet in tweets])
    own = [
        own_tokens(body, language) if language and language != ENGLISH else b""
        for body, language in zip(bodies, languages, strict=True)
    ]
    pieces, piece_counts = prose.pieces()
    footers = np.zeros(len(bodies), FOOTER)
    footers["own_tokens"] = own_counts = np.fromiter(map(len, own), np.intp) // TOKEN.itemsize
    footers["pieces"] = piece_counts
    footers["checksum"] = [crc32(body.encode(errors="surrogatepass")) for body in bodies]
    footers["language"] = [language or "" for language in languages]
    return [
        (np.frombuffer(b"".join(own), TOKEN), own_counts),
        (pieces, piece_counts),
        (footers, np.ones(len(bodies), np.intp)),
    ]


def _interleaved(sections: list[_Section]) -> list[bytes]:
    """Each tweet's part of each section, padded to whole cells."""
    cell = TOKEN.itemsize // 2  # Everything is copied in pairs of bytes.
    lengths = np.column_stack([counts * (values.itemsize // 2) for values, counts in sections])
    room = -(-lengths // cell) * cell
    ends = room.cumsum().reshape(room.shape)
    buffer = np.zeros(ends[-1, -1], "<u2")
    for (values, _), starts, counts in zip(sections, (ends - room).T, lengths.T, strict=True):
        buffer[ranges(starts, counts)] = values.view("<u2")
    packed = buffer.tobytes()
    return [packed[start:end] for start, end in pairwise([0, *(2 * ends[:, -1]).tolist()])]


def _signals(tweets: list[Tweet], credited: Sequence[str | None]) -> NDArray[np.void]:
    """Headers with ids, authors and counts. `credited` has each text's name after "RT @"."""
    rows = [
        (
            _id_key(tweet.id),
            _id_key(tweet.retweet_of) if tweet.retweet_of else 0,
            _hash(author.lstrip("@").lower()) if (author := name or tweet.author) else 0,
            # A retweeter's followers say nothing about the author.
            math.nan if name else _count(tweet.followers, math.nan),
            _count(tweet.retweets, 0),
        )
        for tweet, name in zip(tweets, credited, strict=True)
    ]
    headers = np.zeros(len(tweets), HEADER)
    headers[["id", "retweet_of", "author", "followers", "retweets"]] = rows
    return headers


def _flags(tweet: Tweet, credited: str | None, body: str, last_word: int) -> int:
    flags = Flag.REPLY if body.startswith("@") else 0
    is_full = len(tweet.text) >= _FULL_LENGTH
    # In a short tweet, three dots are a pause; in a full one, a feed ran out of room.
    for dots in ("…", "...") if is_full else ("…",):
        if dots in body and _breaks_off(body, dots, last_word):
            flags |= Flag.CUT
    if credited or tweet.retweet_of:
        flags |= Flag.COPY
        if is_full or body.rstrip().endswith(("…", "...")):
            flags |= Flag.MAYBE_CUT
    return flags


def _breaks_off(body: str, dots: str, last_word: int) -> bool:
    """The dots end the words, or come just before a link, which a feed may follow with its tags."""
    if body.endswith(dots) or f"{dots} http" in body:
        return True
    return dots in "".join(text.chunks(body)[last_word:])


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
