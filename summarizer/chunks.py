"""What `pack` needs of each chunk of text, worked out once per distinct chunk.

A chunk gives its packed tokens and a *tally*: seven counts side by side in one integer, so that
one `sum` adds up a whole tweet. This is the hottest loop of an import.
"""

import struct
from binascii import crc32, crc_hqx
from collections.abc import Callable

import numpy as np
import Stemmer

from summarizer import readability, text
from summarizer.lexicon import stop_words
from summarizer.spelling import is_known

# A stem and a form together name a term. Stop words and emoji, which are not terms, have form 0.
TOKEN = np.dtype([("stem", "<u4"), ("form", "<u2")])

WORD, FULL_STOP, SYLLABLE, UNKNOWN, SYMBOL, HASHTAG, ACCOUNT = (1 << 32 * i for i in range(7))

_TALLY = struct.Struct("<7I")
_TOKEN = struct.Struct("<IH")
_STEMMER = Stemmer.Stemmer("english", 0)

Analysis = tuple[bytes, int]


class Memo(dict[str, Analysis]):
    """A cache that empties when full. A hit costs a third of one in `functools.lru_cache`."""

    LIMIT = 300_000

    def __init__(self, analyse: Callable[[str], Analysis]) -> None:
        self._analyse = analyse

    def __missing__(self, key: str) -> Analysis:
        if len(self) >= self.LIMIT:
            self.clear()
        analysis = self[key] = self._analyse(key)
        return analysis


def counts(tally: int) -> tuple[int, ...]:
    """The seven counts in a tally, from `WORD` to `ACCOUNT`."""
    return _TALLY.unpack(tally.to_bytes(_TALLY.size, "little"))


def has(tally: int, unit: int) -> bool:
    return bool(tally & unit * 0xFFFFFFFF)


def stem_key(term: str) -> int:
    """The `stem` field of a term's token."""
    return crc32(_STEMMER.stemWord(term.encode()))


def forget() -> None:
    """Empty the caches."""
    CHUNKS.clear()
    _WORDS.clear()


def _token(term: str, *, is_term: bool = True) -> bytes:
    return _TOKEN.pack(stem_key(term), (crc_hqx(term.encode(), 0) or 1) if is_term else 0)


def _analyse_word(word: str) -> Analysis:
    """Readability is judged on the word as written, and meaning on its standard spelling."""
    term, written = text.term(word), word.removesuffix("'s")
    tally = WORD + SYLLABLE * readability.syllables(written) + UNKNOWN * (not is_known(written))
    return _token(term, is_term=term not in stop_words()), tally


def _analyse_chunk(chunk: str) -> Analysis:
    if chunk.isascii() and chunk.isalnum():
        return _WORDS[chunk.lower()]
    packed = []
    tally = FULL_STOP * readability.ends_sentence(chunk)
    tally += SYMBOL * readability.abnormal_symbols(chunk)
    for kind, written in text.tokens(chunk):
        if kind == "emoji":
            token, extra = _token(written, is_term=False), 0
        elif kind in _PLACEHOLDERS:
            token, extra = _PLACEHOLDERS[kind]
        else:
            token, extra = _WORDS[text.fold(written)]
        packed.append(token)
        tally += extra + HASHTAG * (kind == "hashtag")
    return b"".join(packed), tally


_PLACEHOLDERS = {"link": (_token(text.LINK), 0), "account": (_token(text.ACCOUNT), ACCOUNT)}
_WORDS = Memo(_analyse_word)
CHUNKS = Memo(_analyse_chunk)
