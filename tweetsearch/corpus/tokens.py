"""The tokens by which a tweet is found. Both databases index these and nothing else.

Words come first, in order and without case or accents, so that phrases match. After them come
marked tokens, which no word can equal: `#tag`, `@name`, `$tag`, `/part` of a link, `to:name`,
`rt:name`, `is:retweet`, `is:reply`, `is:link`, a word with its symbol, as in `C++` or `$5`, and a
`col:` token for the value in each kept column.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import starmap

import regex

from tweetsearch.corpus.records import Record, column_key

VERSION = 2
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
# A symbol that is part of a word: C++, C#, AT&T, 50%, 5€, $5, +1 and .NET.
_SYMBOL = regex.compile(
    r"""
      (?P<before> [\p{Sc}+] (?=\d) | (?<![^\s(]) \. (?=\p{L}) )? (?P<word> [\p{L}\p{N}]+ )
      (?= (?P<after> [\p{Sc}+\#&%°]{0,3} ) )
    """,
    regex.VERBOSE,
)
# In their wide forms, which no database takes for punctuation.
_WIDE = str.maketrans("+#&%$.", "＋＃＆％＄．")
# The whole of a handle such as Bluesky's `ann.example` or Mastodon's `ann@social.example`.
_ADDRESSEE = re.compile(r"@([A-Za-z0-9_]+)(?:[\w.@-]*\.[A-Za-z]{2,}\b)?")
WITHOUT_QUOTES = str.maketrans(dict.fromkeys('"“”„«»', " "))
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def tokens(record: Record) -> list[str]:
    parts = _AROUND_LINKS.split(record.text) if "://" in record.text else [record.text]
    text, links = " ".join(parts[::2]), parts[1::2]
    found = words(text)
    if "#" in text or "@" in text or "$" in text or "＃" in text:
        found += map(index_form, TAG.findall(text))
    found += symbol_words(text)
    for link in record.links or links:
        found += link_parts(link)
    if record.links or links:
        found.append("is:link")
    if (original := record.unwrapped()) is not record:
        found.append("is:retweet")
        if original.author:
            found.append(retweet_of(original.author))
    addressees = [record.reply_to_author] if record.reply_to_author else _leading_mention(text)
    if addressees or record.reply_to:
        found.append("is:reply")
    found += map(addressed_to, addressees)
    found += starmap(column_token, record.extra.items())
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
    return re.sub(r"[^a-z0-9#@$_\x80-\U0010ffff]|[\s’]", "", _plain(word))[:MAX_TOKEN_LENGTH]


def symbol_words(text: str) -> list[str]:
    """A token for each word and a symbol that touches it."""
    found = []
    for before, word, after in _SYMBOL.findall(text):
        if before:
            found.append(before.translate(_WIDE) + index_form(word))
        if after:
            found.append(index_form(word) + after.translate(_WIDE))
    return found


def value_key(value: str) -> str:
    """What the spellings of one value of a kept column share."""
    return " ".join(_plain(value).translate(WITHOUT_QUOTES).split())


@lru_cache(maxsize=2**12)
def column_token(name: str, value: str | None = None) -> str:
    """Without a value, what all of the column's tokens start with."""
    return f"col:{_hash(column_key(name))}:{'' if value is None else _hash(value_key(value))}"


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


def _leading_mention(text: str) -> list[str]:
    """Both readings of `@ann.example`, since on X that is @ann and a missing space."""
    mention = _ADDRESSEE.match(text)
    return list(dict.fromkeys([mention[1], mention[0][1:]])) if mention else []


def _plain(text: str) -> str:
    """Without case, accents and width."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return unicodedata.normalize("NFC", bare)


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
