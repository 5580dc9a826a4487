"""The tokens by which a tweet is found. Both databases index these and nothing else.

Words come first, in order and without case or accents, so that phrases match. After them come
marked tokens, which no word can equal: `#tag`, `@name`, `$tag`, `/part` of a link, `to:name`,
`rt:name`, `is:retweet`, `is:reply`, `is:link`, a word with its symbol, as in `C++` or `$5`, and a
`col:` token for the value in each kept column.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import starmap

import regex

from summarizer.text.letters import fold_letters
from summarizer.text.retweets import split_prefix
from tweetsearch.corpus.records import Record, column_key

VERSION = 3
MAX_TOKEN_LENGTH = 100
CACHED_CHUNKS = 2**17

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
# Most chunks are a plain word, tag or short link, and need none of the patterns above.
_USUAL_CHUNK = re.compile(
    r"""https://t\.co/[A-Za-z0-9]+"""
    r"""|["(]?(?P<sign>[#@]?)(?P<word>[A-Za-z][A-Za-z0-9]{0,50})[.,:;!?")…]*"""
)
WITHOUT_QUOTES = str.maketrans(dict.fromkeys('"“”„«»', " "))
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")


def tokens(record: Record) -> str:
    """The record's tokens, between spaces."""
    pieces = map(_CHUNKS.__getitem__, record.text.split() or [""])
    plain, marked, linked = map("".join, zip(*pieces, strict=True))
    if record.links:
        linked = _spaced(part for link in record.links for part in link_parts(link))
    found = ["is:link"] if linked or record.links else []
    retweeted = record.original.author if record.original else split_prefix(record.text)[0]
    if retweeted or record.original:
        found.append("is:retweet")
    if retweeted:
        found.append(retweet_of(retweeted))
    addressees = _addressees(record)
    if addressees or record.reply_to:
        found += ["is:reply", *map(addressed_to, addressees)]
    if record.extra:
        found += starmap(column_token, record.extra.items())
    return f"{plain}{marked}{linked}{' '.join(found)}".rstrip()


def words(text: str) -> list[str]:
    """The words outside links."""
    return "".join([_CHUNKS[chunk][0] for chunk in text.split()]).split()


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


class _Chunks(dict[str, tuple[str, str, str]]):
    """For what stands between two spaces: its words, its tags and symbols, and its links' parts.

    Each token is followed by a space. A hit is cheaper than one in `lru_cache`.
    """

    def __missing__(self, chunk: str) -> tuple[str, str, str]:
        if not (usual := _USUAL_CHUNK.fullmatch(chunk)):
            found = _read(chunk)
        elif not usual["word"]:
            return "", "", "/t /co "  # There are too many of these to remember.
        else:
            word = usual["word"].lower()
            found = f"{word} ", f"{usual['sign']}{word} " if usual["sign"] else "", ""
        if len(self) >= CACHED_CHUNKS:
            self.clear()
        if len(chunk) <= MAX_TOKEN_LENGTH:
            self[chunk] = found
        return found


_CHUNKS = _Chunks()


def _read(chunk: str) -> tuple[str, str, str]:
    parts = _AROUND_LINKS.split(chunk)
    text, links = " ".join(parts[::2]), parts[1::2]
    return (
        _spaced(map(index_form, WORD.findall(text))),
        _spaced([*map(index_form, TAG.findall(text)), *symbol_words(text)]),
        _spaced(part for link in links for part in link_parts(link)),
    )


def _spaced(found: Iterable[str]) -> str:
    return "".join([f"{token} " for token in found if token])


def _addressees(record: Record) -> list[str]:
    """A leading `@ann.example` is read both ways, since on X that is @ann and a missing space."""
    if record.reply_to_author:
        return [record.reply_to_author]
    mention = _ADDRESSEE.match(record.text)
    return list(dict.fromkeys([mention[1], mention[0][1:]])) if mention else []


def _plain(text: str) -> str:
    """Without case, accents and width, and with interchangeable letters spelt alike."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return fold_letters(unicodedata.normalize("NFC", bare))


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
