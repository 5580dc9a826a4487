"""Which tweets use a phrase, and where.

A tweet uses a phrase if it has all of its words, in any order or inflection, or has them run
together, as in a hashtag. So "lost bag" is used by "they lost my bags" and by "#lostbag".
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from summarizer.pile.batch import Batch
from summarizer.text import chunks, split_retweet, tokens
from summarizer.text.content import Word, read_token

BLOCK_SIZE = 100_000
"""How many tweets are searched at once. It bounds memory, and changes no result."""

_UNBROKEN = re.compile(r"\S+")


class Located(NamedTuple):
    word: Word
    start: int
    end: int


def uses(tweets: Batch, phrases: Sequence[str]) -> csr_array:
    """A 1 wherever a tweet (a row) uses a phrase (a column)."""
    pairs = [np.zeros((2, 0), np.intp)]
    languages = np.where(tweets.is_foreign, tweets.footers["language"], b"")
    for language in {b"", *languages[tweets.is_foreign].tolist()}:
        forms = [form for phrase in phrases for form in _forms(phrase, language.decode())]
        rows = np.flatnonzero(languages == language)
        for block in np.split(rows, range(BLOCK_SIZE, len(rows), BLOCK_SIZE)):
            users, used = having_all(tweets.take(block), forms).nonzero()
            pairs.append(np.array([block[users], used // 2]))
    users, used = np.hstack(pairs)
    return incidence(users, used, (len(tweets), len(phrases)))


def having_all(tweets: Batch, forms: Sequence[Collection[int]]) -> csr_array:
    """Whether each tweet (a row) has every one of some distinct stems (a column)."""
    lengths = np.array([len(form) for form in forms], np.intp)
    listed = np.array([stem for form in forms for stem in form], np.uint32)
    wanted, columns = np.unique(listed, return_inverse=True)
    needs = incidence(columns, np.repeat(range(len(forms)), lengths), (len(wanted), len(forms)))
    stems, rows, _ = tweets.words()
    found = np.flatnonzero(np.isin(stems.astype(np.uint16), wanted.astype(np.uint16)))  # Quick.
    found = found[np.isin(stems[found], wanted)]
    has = incidence(rows[found], wanted.searchsorted(stems[found]), (len(tweets), len(wanted)))
    counts: csr_array = has @ needs
    counts.data = counts.data == lengths[counts.indices]
    return counts


def incidence(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """A matrix with a 1 at each pair of a row and a column, however often it is given."""
    pairs = np.asarray(rows, np.intp), np.asarray(columns, np.intp)
    return csr_array((np.ones(len(pairs[0]), bool), pairs), shape).astype(np.float32)


def spans(label: str, text: str, language: str | None) -> list[tuple[int, int]]:
    """The start and end of each word of a text that is part of a label's phrase that it uses."""
    words = locate(text, language)
    present = {each.word.stem for each in words}
    forms = [form for phrase in label.split(", ") for form in _forms(phrase, language or "")]
    used = {stem for form in forms if form <= present for stem in form}
    return [(start, end) for word, start, end in words if word.stem in used]


def locate(text: str, language: str | None) -> list[Located]:
    """A text's words with their places in it, less any "RT @name:"."""
    return [
        Located(word, part.start() + start, part.start() + end)
        for part in _UNBROKEN.finditer(text, len(text) - len(split_retweet(text)[1]))
        for word, start, end in _locate_in(part[0], language or "")
    ]


@lru_cache(maxsize=2**16)
def _locate_in(part: str, language: str) -> list[Located]:
    found, start = [], 0
    for token in tokens("\n".join(chunks(part))):
        for word in read_token(token, language):
            if word.kind in ("word", "hashtag"):
                start = max(start, part.find(word.written, start))
                found.append(Located(word, start, start + len(word.written)))
                start += 1
    return found


@lru_cache(maxsize=2**12)
def _forms(phrase: str, language: str) -> tuple[frozenset[int], frozenset[int]]:
    """The stems that a tweet in this language needs: those of the words, or of their hashtag."""
    words = [each.word for each in locate(phrase, language)]
    joined = locate("".join(word.written for word in words), language)
    return frozenset(word.stem for word in words), frozenset(each.word.stem for each in joined)
