"""A tweet's words in its own language: that language's stop words, stems and word breaks.

The paper's terms treat every tweet as English. `coverage` and themes read these instead.
"""

import struct
from binascii import crc32
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import regex
from icu4py.breakers import WordBreaker
from Stemmer import Stemmer

from summarizer.text import words
from summarizer.text.analysis import stem_key
from summarizer.text.languages import ENGLISH
from summarizer.text.lexicon import stop_words, stop_words_of
from summarizer.text.retweets import split_retweet

_PLACEHOLDERS = {"link": words.LINK, "account": words.ACCOUNT, "line_end": ""}
_TOKEN = struct.Struct("<IH")
# ICU cuts a foreign name into the syllables that it knows, but a run of katakana is one word.
_RUNS = regex.compile(r"([\p{Katakana}ー]+)|([^\p{Katakana}]+)")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


class Word(NamedTuple):
    kind: str
    """One of those of `words.parts`."""
    written: str
    stem: int
    """As in `Pool.words`."""
    form: int
    """0 for a stop word or an emoji."""

    @property
    def is_content(self) -> bool:
        return self.form != 0 and self.kind in ("word", "hashtag")


def content_words(text: str, language: str | None) -> list[Word]:
    """The words of a text, less its stop words, emoji, links and names."""
    tokens = words.tokens("\n".join(words.chunks(split_retweet(text)[1])))
    return [word for token in tokens for word in read_token(token, language) if word.is_content]


def read_token(token: str, language: str | None) -> list[Word]:
    """The words in one of `words.tokens`. Only a script without spaces gives more than one."""
    parts = words.parts(token)
    kind = parts[0][0]
    if kind not in ("word", "hashtag"):
        return [Word(kind, token, stem_key(_PLACEHOLDERS.get(kind, token)), int(kind != "emoji"))]
    if not language or language == ENGLISH:
        terms = [(written, words.term(words.plain_case(written))) for _, written in parts]
        return [Word(kind, w, stem_key(term), int(term not in stop_words())) for w, term in terms]
    written = _split(token) if _UNSPACED.match(token) else [token]
    return [Word(kind, word, *_keys(words.plain_case(word), language)) for word in written]


def own_tokens(text: str, language: str) -> bytes:
    """A `TOKEN` for each word of a text, as its language has them."""
    return b"".join(map(_packed, words.chunks(text), repeat(language)))


@lru_cache(maxsize=2**16)
def _packed(chunk: str, language: str) -> bytes:
    if chunk.isascii() and chunk.isalnum():  # Most are, and are one word.
        return _TOKEN.pack(*_keys(chunk.lower(), language))
    found = [word for token in words.tokens(chunk) for word in read_token(token, language)]
    return b"".join([_TOKEN.pack(word.stem, word.form) for word in found])


def _split(run: str) -> Iterator[str]:
    for katakana, other in _RUNS.findall(run):
        yield from [katakana] if katakana else WordBreaker(other, "und")


def _keys(word: str, language: str) -> tuple[int, int]:
    # An article or an ending may hang on an apostrophe: "l'accord", "Ankara'da".
    word = max(word.split("'"), key=len)
    is_stop = word in stop_words_of(language) or word in stop_words() or _HIRAGANA.fullmatch(word)
    if language == "ar" and word.endswith("ه"):  # `plain_case` made it of the stemmer's ending "ة".
        word = word[:-1] + "ة"
    stemmer = _stemmer(language)
    return crc32((stemmer.stemWord(word) if stemmer else word).encode()), int(not is_stop)


@cache
def _stemmer(language: str) -> Stemmer | None:
    try:
        return Stemmer(language, 0)
    except KeyError:
        return None
