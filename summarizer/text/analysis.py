"""What `pack` needs of each token, worked out once for each distinct one."""

import struct
from binascii import crc32, crc_hqx
from itertools import starmap
from typing import Final

import numpy as np
import Stemmer
from numpy.typing import NDArray

from summarizer.text import words
from summarizer.text.lexicon import stop_words
from summarizer.text.readability import syllables
from summarizer.text.spelling import is_known

# A stem and a form together name a term. Stop words and emoji, which are not terms, have form 0.
TOKEN = np.dtype([("stem", "<u4"), ("form", "<u2")])
ANALYSIS = np.dtype([("token", TOKEN), ("traits", "<u2"), ("syllables", "<u4")])

CACHE_SIZE = 300_000
LONGEST_CACHED = 40

_ANALYSIS = struct.Struct("<IHHI")
_STEMMER = Stemmer.Stemmer("english", 0)
_NUMBERS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand dozen".split()
)
_ALSO_FOREIGN = frozenset(
    "a ah also am an as at do haha he hi i in me no oh ok on so um via was".split()
)


class Trait:
    """The bits of an analysis's `traits`."""

    WORD: Final = 1
    UNKNOWN: Final = 2
    """A word that no dictionary holds."""
    HASHTAG: Final = 4
    ACCOUNT: Final = 8
    LINE_END: Final = 16
    NUMBER: Final = 32
    """A word that starts with a digit, or an English word for a number."""
    PLAIN: Final = 64
    """A word that is no hashtag and starts with a letter. Such words tell a text's language."""
    ENGLISH: Final = 128
    """A plain word that is a stop word of English, and seldom a word of another language."""
    STRANGE: Final = 256
    """A plain word that is not English, even when its spelling is mended."""


def analyse(tokens: list[str]) -> NDArray[np.void]:
    """An `ANALYSIS` of each token, and of each line's end."""
    return np.frombuffer(b"".join(map(CACHE.__getitem__, tokens)), ANALYSIS)


def stem_key(term: str) -> int:
    """The `stem` field of a term's token."""
    return int(_ANALYSIS.unpack(_packed(term))[0])


class _Cache(dict[str, bytes]):
    """It empties when full. A hit is cheaper than one in `functools.lru_cache`."""

    def __missing__(self, token: str) -> bytes:
        if len(self) >= CACHE_SIZE:
            self.clear()
        if token.isascii() and token.isalnum():  # Most are, and need nothing but lower case.
            word = token.lower()
            analysis = _analyse_word(word) if word == token else self[word]
        else:
            analysis = b"".join(starmap(_analyse, words.parts(token)))
        if len(token) <= LONGEST_CACHED:
            self[token] = analysis
        return analysis


def _analyse(kind: str, written: str) -> bytes:
    if kind == "emoji":
        return _packed(written, is_term=False)
    if kind in _FIXED:
        return _FIXED[kind]
    return _analyse_word(words.plain_case(written), Trait.HASHTAG if kind == "hashtag" else 0)


def _analyse_word(word: str, traits: int = 0) -> bytes:
    """Readability is judged on the word as written, and meaning on its standard spelling."""
    term, written = words.term(word), word.removesuffix("'s")
    traits |= Trait.WORD if is_known(written) else Trait.WORD | Trait.UNKNOWN
    is_stop = term in stop_words()
    if not traits & Trait.HASHTAG:
        traits |= Trait.NUMBER if word[:1].isdigit() or word in _NUMBERS else 0
        traits |= Trait.PLAIN if word[:1].isalpha() else 0
        traits |= Trait.ENGLISH if written in stop_words() and word not in _ALSO_FOREIGN else 0
        traits |= 0 if is_stop or is_known(term) else Trait.STRANGE
    return _packed(term, traits, syllables(written), is_term=not is_stop)


def _packed(term: str, traits: int = 0, syllables: int = 0, *, is_term: bool = True) -> bytes:
    spelt = term.encode()
    form = (crc_hqx(spelt, 0) or 1) if is_term else 0
    return _ANALYSIS.pack(crc32(_STEMMER.stemWord(spelt)), form, traits, syllables)


_FIXED = {
    "link": _packed(words.LINK),
    "account": _packed(words.ACCOUNT, Trait.ACCOUNT),
    "line_end": _packed("", Trait.LINE_END),
}

CACHE = _Cache()
