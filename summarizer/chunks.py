"""What `pack` needs of each chunk of text, worked out once per distinct chunk.

A chunk gives its packed tokens and a *tally*: seven counts side by side in one integer, so that
one `sum` adds up a whole tweet. This is the hottest loop of an import.
"""

import struct
from binascii import crc32, crc_hqx

import numpy as np
import Stemmer

from summarizer import readability, text
from summarizer.lexicon import stop_words
from summarizer.spelling import is_known

# A stem and a form together name a term. Stop words and emoji, which are not terms, have form 0.
TOKEN = np.dtype([("stem", "<u4"), ("form", "<u2")])

WORD, FULL_STOP, SYLLABLE, UNKNOWN, SYMBOL, HASHTAG, ACCOUNT = (1 << 32 * i for i in range(7))
ANY_WORD, ANY_FULL_STOP = WORD * 0xFFFFFFFF, FULL_STOP * 0xFFFFFFFF

CACHE_SIZE = 300_000
LONGEST_CACHED = 40

_TALLY = struct.Struct("<7I")
_TOKEN = struct.Struct("<IH")
_STEMMER = Stemmer.Stemmer("english", 0)

Analysis = tuple[bytes, int]


class _Chunks(dict[str, Analysis]):
    """A cache that empties when full. A hit is cheaper than one in `functools.lru_cache`."""

    def __missing__(self, chunk: str) -> Analysis:
        if len(self) >= CACHE_SIZE:
            self.clear()
        # The commonest shapes have shortcuts, which give what `analyse` would.
        if not chunk.isascii():
            analysis = analyse(chunk)
        elif chunk.isalnum():
            word = chunk.lower()
            analysis = _analyse_word(word) if word == chunk else self[word]
        elif chunk[:-1].isalnum() and chunk[-1] in ".,:!?" and chunk != text.ANY_LINK:
            token, tally = self[chunk[:-1].lower()]
            analysis = token, tally + self[chunk[-1]][1]
        elif chunk[1:].isalnum() and chunk[0] == "#":
            token, tally = self[chunk[1:].lower()]
            analysis = token, tally + HASHTAG
        elif chunk[1:].replace("_", "").isalnum() and chunk[0] == "@":
            analysis = _PLACEHOLDERS["account"]
        else:
            analysis = analyse(chunk)
        if len(chunk) <= LONGEST_CACHED:
            self[chunk] = analysis
        return analysis


def analyse(chunk: str) -> Analysis:
    packed = []
    tally = FULL_STOP * readability.ends_sentence(chunk)
    tally += SYMBOL * readability.abnormal_symbols(chunk)
    for kind, written in text.tokens(chunk):
        if kind == "emoji":
            token, extra = _token(written, is_term=False), 0
        elif kind in _PLACEHOLDERS:
            token, extra = _PLACEHOLDERS[kind]
        else:
            word = text.fold(written)
            token, extra = (
                CHUNKS[word] if word.isascii() and word.isalnum() else _analyse_word(word)
            )
        packed.append(token)
        tally += extra + HASHTAG * (kind == "hashtag")
    return b"".join(packed), tally


def counts(tally: int) -> tuple[int, ...]:
    """The seven counts in a tally, from `WORD` to `ACCOUNT`."""
    return _TALLY.unpack(tally.to_bytes(_TALLY.size, "little"))


def stem_key(term: str) -> int:
    """The `stem` field of a term's token."""
    return int(_TOKEN.unpack(_token(term))[0])


def _analyse_word(word: str) -> Analysis:
    """Readability is judged on the word as written, and meaning on its standard spelling."""
    term, written = text.term(word), word.removesuffix("'s")
    tally = WORD + SYLLABLE * readability.syllables(written)
    return _token(term, term not in stop_words()), tally if is_known(written) else tally + UNKNOWN


def _token(term: str, is_term: bool = True) -> bytes:
    spelt = term.encode()
    return _TOKEN.pack(crc32(_STEMMER.stemWord(spelt)), (crc_hqx(spelt, 0) or 1) if is_term else 0)


_PLACEHOLDERS = {"link": (_token(text.LINK), 0), "account": (_token(text.ACCOUNT), ACCOUNT)}

CHUNKS = _Chunks()
"""`CHUNKS[chunk]` is `analyse(chunk)`."""
