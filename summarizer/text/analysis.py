"""What `pack` needs of each token, worked out once for each distinct one."""

import struct
from binascii import crc32, crc_hqx
from collections.abc import Container
from itertools import repeat
from operator import ne
from typing import Final

import numpy as np
import Stemmer
from numpy.typing import NDArray

from summarizer.arrays import Bools
from summarizer.text import words
from summarizer.text.caching import TokenCache
from summarizer.text.lexicon import dictionary, stop_words
from summarizer.text.readability import count_syllables
from summarizer.text.spelling import doubtful

# A stem and a form together name a term. Stop words and emoji, which are not terms, have form 0.
TOKEN = np.dtype([("stem", "<u4"), ("form", "<u2")])
ANALYSIS = np.dtype([("token", TOKEN), ("traits", "<u2"), ("syllables", "<u4")])

CACHE_SIZE = 300_000

_ANALYSIS = struct.Struct("<IHHI")
_STEMMER = Stemmer.Stemmer("english", 0)
_NUMBERS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand dozen".split()
)
_YEARS = frozenset(map(str, range(1800, 2100)))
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
    YEAR: Final = 512
    PLAIN: Final = 64
    """A word that is no hashtag and starts with no digit. Such words tell a text's language."""
    ENGLISH: Final = 128
    """A plain word that is a stop word of English, and seldom a word of another language."""
    STRANGE: Final = 256
    """A plain word that is no stop word of English, and not in its dictionary."""


def analyse(tokens: list[str]) -> NDArray[np.void]:
    """An `ANALYSIS` of each token, and of each line's end."""
    return np.frombuffer(CACHE.joined(tokens, CACHE_SIZE), ANALYSIS)


def stem_key(term: str) -> int:
    """The `stem` field of a term's token."""
    return crc32(_STEMMER.stemWord(term.encode()))


def _analyse_all(tokens: list[str]) -> list[bytes]:
    """Most tokens are ASCII words, tags or names, which need nothing but lower case."""
    simple = [token for token in tokens if token.isascii() and token not in _SIGNS]
    spelt = [token.lower() if token[0] != "@" else "@" for token in simple]
    parts = {token: words.parts(token) for token in set(tokens).difference(simple)}
    keys = {part: _key(*part) for its_parts in parts.values() for part in its_parts}

    analyses = dict(_FIXED)
    analyses |= {written: _emoji(written) for kind, written in keys if kind == "emoji"}
    wanted = list({*spelt, *keys.values()}.difference(analyses))
    analyses.update(zip(wanted, _analyse_words(wanted), strict=True))

    found = dict(zip(simple, map(analyses.__getitem__, spelt), strict=True))
    for token, its_parts in parts.items():
        found[token] = b"".join([analyses[keys[part]] for part in its_parts])
    return list(map(found.__getitem__, tokens))


def _key(kind: str, written: str) -> str:
    """What a part's analysis depends on. A hashtag keeps its sign."""
    if kind in ("word", "hashtag"):
        return "#" * (kind == "hashtag") + words.plain_case(written)
    return "@" if kind == "account" else written


def _analyse_words(keys: list[str]) -> list[bytes]:
    """Readability is judged on each word as written, and meaning on its standard spelling."""
    spelt = [key.removeprefix("#") for key in keys]
    written = [word.removesuffix("'s") for word in spelt]
    is_known = _among(written, dictionary())
    terms = written.copy()
    for i in doubtful(spelt, is_known):
        terms[i] = words.term(spelt[i])
    encoded = list(map(str.encode, terms))
    is_stop = _among(terms, stop_words())
    is_digits = np.frombuffer(bytes([word[:1].isdigit() for word in spelt]), bool)
    is_tag = np.frombuffer(bytes(map(ne, keys, spelt)), bool)

    analyses = np.zeros(len(keys), ANALYSIS)
    analyses["token"]["stem"] = np.fromiter(map(crc32, _STEMMER.stemWords(encoded)), np.uint32)
    forms = np.fromiter(map(crc_hqx, encoded, repeat(0)), np.uint16)
    analyses["token"]["form"] = np.maximum(forms, 1) * ~is_stop
    analyses["syllables"] = count_syllables(written)
    of_plain_words = (
        Trait.NUMBER * (is_digits | _among(keys, _NUMBERS))
        | Trait.YEAR * _among(keys, _YEARS)
        | Trait.PLAIN * ~is_digits
        | Trait.ENGLISH * (_among(written, stop_words()) & ~_among(keys, _ALSO_FOREIGN))
        | Trait.STRANGE * ~(is_stop | is_digits | is_known)
    )
    of_all = Trait.WORD | Trait.UNKNOWN * ~(is_known | is_digits)
    analyses["traits"] = of_all | np.where(is_tag, Trait.HASHTAG, of_plain_words)
    packed: list[bytes] = analyses.view(f"V{ANALYSIS.itemsize}").tolist()
    return packed


def _among(spelt: list[str], listed: Container[str]) -> Bools:
    return np.frombuffer(bytes(map(listed.__contains__, spelt)), bool)


def _emoji(written: str) -> bytes:
    return _ANALYSIS.pack(stem_key(written), 0, 0, 0)


def _placeholder(term: str, traits: int = 0) -> bytes:
    return _ANALYSIS.pack(stem_key(term), crc_hqx(term.encode(), 0) or 1, traits, 0)


_SIGNS = {words.ANY_LINK: _placeholder(words.LINK), "\n": _placeholder("", Trait.LINE_END)}
_FIXED = _SIGNS | {"@": _placeholder(words.ACCOUNT, Trait.ACCOUNT)}

CACHE = TokenCache(_analyse_all)
