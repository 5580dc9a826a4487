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
CACHED_CHUNKS = 2**18

LINK = re.compile(r"[hH](?i:ttps?)://[^\s<>\"“”]*[^\s<>\"“”'’.,;:!?)\]…]")
_AROUND_LINKS = re.compile(f"({LINK.pattern})")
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
    parts = _AROUND_LINKS.split(record.text) if "://" in record.text else [record.text]
    text, links = " ".join(parts[::2]), parts[1::2]
    found = words(text)
    if "#" in text or "@" in text or "$" in text or "＃" in text:
        found += map(index_form, TAG.findall(text))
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
    return " ".join(map(_CHUNKS.__getitem__, text.split())).split()


def word_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each of `words(text)`, with where it starts and ends."""
    for match in WORD.finditer(text):
        if word := index_form(match[0]):
            yield word, match.start(), match.end()


@lru_cache(maxsize=2**16)
def index_form(word: str) -> str:
    """Drop case, accents and width, and whatever else that leaves which is not part of a word."""
    if word.isascii() and word.lstrip("#@").isalnum():
        return word.lower()[:MAX_TOKEN_LENGTH]
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", word)).casefold()
    folded = unicodedata.normalize("NFC", bare).replace("’", "")
    return re.sub(r"[^a-z0-9#@$_\x80-\U0010ffff]|\s", "", folded)[:MAX_TOKEN_LENGTH]


def link_parts(link: str) -> list[str]:
    address = link.split("://", 1)[-1].removeprefix("www.")
    if address.startswith("t.co/"):
        return ["/t", "/co"]  # The rest is random, and would double the index's vocabulary.
    return [f"/{word}" for word, _, _ in word_spans(address)]


def addressed_to(handle: str) -> str:
    return f"to:{index_form(handle)}"


def retweet_of(handle: str) -> str:
    return f"rt:{index_form(handle)}"


class _Chunks(dict[str, str]):
    """Each chunk's words, between spaces. A hit is cheaper than one in `lru_cache`."""

    def __missing__(self, chunk: str) -> str:
        if len(self) >= CACHED_CHUNKS:
            self.clear()
        bare = chunk.strip('#@.,:;!?"()')
        if bare.isascii() and bare.isalnum():
            found = bare.lower()[:MAX_TOKEN_LENGTH]
        else:
            found = " ".join(map(index_form, WORD.findall(chunk)))
        if len(chunk) <= MAX_TOKEN_LENGTH:
            self[chunk] = found
        return found


_CHUNKS = _Chunks()


def _leading_mention(text: str) -> str | None:
    mention = TAG.match(text) if text.startswith("@") else None
    return mention[0][1:] if mention else None
