"""The tokens by which a tweet is found. Both databases index these and nothing else.

Words come first, in order and without case or accents, so that phrases match. After them come
marked tokens, which no word can equal: `#tag`, `@name`, `$tag`, `/part` of a link, `to:name`,
`rt:name`, and `is:retweet`, `is:reply`, `is:link`.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from tweetsearch.corpus.records import Record

VERSION = 1
MAX_TOKEN_LENGTH = 100

LINK = re.compile(r"https?://[^\s<>\"“”]*[^\s<>\"“”'’.,;:!?)\]…]", re.IGNORECASE)
# Scripts written without spaces are indexed by character, and their words found as phrases.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_ACCENT = r"[\p{M}--[\ufe0f\u20e3]]"
WORD = regex.compile(
    rf"""
      {_LETTER} [{_LETTER}{_ACCENT}]* (?: (?<=[nN]) ['’] [tT] (?!{_LETTER}) )?
    | [{_UNSPACED}] [{_ACCENT}\uff9e\uff9f]*
    | \p{{Regional_Indicator}}{{1,2}}
    | \p{{Extended_Pictographic}}
    """,
    regex.VERBOSE | regex.V1,
)
TAG = regex.compile(
    r"""
    [#＃@$] (?<![A-Za-z0-9_&].)
    (?: (?<=[#＃]) (?=\w*\p{L}) \w+
      | (?<=@) [A-Za-z0-9_]+
      | (?<=\$) [A-Za-z]\w*
    )
    """,
    regex.VERBOSE,
)
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def tokens(record: Record) -> list[str]:
    links = LINK.findall(record.text) if "://" in record.text else []
    text = LINK.sub(" ", record.text) if links else record.text
    found = words(text)
    found += map(fold, TAG.findall(text))
    for link in record.links or links:
        found += link_parts(link)
    if record.links or links:
        found.append("is:link")
    if (original := record.unwrapped()) is not record:
        found.append("is:retweet")
        if original.author:
            found.append(retweet_of(original.author))
    addressee = record.reply_to_author or _leading_mention(text)
    if addressee or record.reply_to:
        found.append("is:reply")
    if addressee:
        found.append(addressed_to(addressee))
    return found


def words(text: str) -> list[str]:
    found: list[str] = []
    for chunk in text.split():
        found += _chunk_words(chunk)
    return found


def word_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each of `words(text)`, with where it starts and ends."""
    for match in WORD.finditer(text):
        if word := fold(match[0]):
            yield word, match.start(), match.end()


@lru_cache(maxsize=2**16)
def fold(word: str) -> str:
    """Drop case, accents and width, and whatever else that leaves which is not part of a word."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", word)).casefold()
    folded = unicodedata.normalize("NFC", bare).replace("’", "")
    return re.sub(r"[^a-z0-9#@$_\x80-\U0010ffff]|\s", "", folded)[:MAX_TOKEN_LENGTH]


def link_parts(link: str) -> list[str]:
    address = link.split("://", 1)[-1].removeprefix("www.")
    if address.startswith("t.co/"):
        return ["/t", "/co"]  # The rest is random, and would double the index's vocabulary.
    return [f"/{word}" for word, _, _ in word_spans(address)]


def addressed_to(handle: str) -> str:
    return f"to:{fold(handle)}"


def retweet_of(handle: str) -> str:
    return f"rt:{fold(handle)}"


@lru_cache(maxsize=2**17)
def _chunk_words(chunk: str) -> tuple[str, ...]:
    return tuple(filter(None, map(fold, WORD.findall(chunk))))


def _leading_mention(text: str) -> str | None:
    mention = TAG.match(text) if text.startswith("@") else None
    return mention[0][1:] if mention else None
