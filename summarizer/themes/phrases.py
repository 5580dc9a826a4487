"""Which tweets use a phrase, and where.

A tweet uses a phrase if it has all of its words, in any order or inflection, or has them run
together, as in a hashtag. So "lost bag" is used by "they lost my bags" and by "#lostbag".
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack

from summarizer.pile.batch import Batch
from summarizer.text import chunks, split_retweet, tokens
from summarizer.text.content import Word, read_token

BLOCK_SIZE = 100_000
"""How many tweets are searched at once. It bounds memory, and changes no result."""

Stems = frozenset[int]

_UNBROKEN = re.compile(r"\S+")


class Located(NamedTuple):
    word: Word
    start: int
    end: int


def uses(tweets: Batch, phrases: Sequence[str]) -> csr_array:
    """A 1 wherever a tweet (a row) uses a phrase (a column)."""
    codes, languages = np.unique(tweets.footers["language"], return_inverse=True)
    # Most languages read most phrases alike, so each distinct reading is looked for once.
    readers: dict[tuple[int, Stems], list[int]] = defaultdict(list)
    for language, code in enumerate(codes.astype(str).tolist()):
        for column, phrase in enumerate(phrases):
            for form in _forms(phrase, code):
                readers[column, form].append(language)
    is_read = np.zeros((len(readers), len(codes)), bool)
    for row, some in zip(is_read, readers.values(), strict=True):
        row[some] = True
    users, forms = having_all(tweets, [form for _, form in readers]).nonzero()
    counts, columns = is_read[forms, languages[users]], np.array([each for each, _ in readers])
    return incidence(users[counts], columns[forms[counts]], (len(tweets), len(phrases)))


def having_all(tweets: Batch, forms: Sequence[Stems]) -> csr_array:
    """Whether each tweet (a row) has every one of some distinct stems (a column)."""
    lengths = np.array([len(form) for form in forms], np.intp)
    listed = np.array([stem for form in forms for stem in form], np.uint32)
    wanted, columns = np.unique(listed, return_inverse=True)
    needs = incidence(columns, np.repeat(range(len(forms)), lengths), (len(wanted), len(forms)))
    # Few words are wanted, and their last 16 bits rule out nearly all the others.
    might_be_wanted = np.zeros(2**16, bool)
    might_be_wanted[wanted.astype(np.uint16)] = True
    blocks = []
    for rows in np.array_split(np.arange(len(tweets)), 1 + len(tweets) // BLOCK_SIZE):
        stems, users, _ = tweets.take(rows).words()
        found = np.flatnonzero(might_be_wanted[stems.astype(np.uint16)])
        columns = wanted.searchsorted(stems[found]).clip(max=len(wanted) - 1)
        is_wanted = wanted[columns] == stems[found]
        has = incidence(users[found[is_wanted]], columns[is_wanted], (len(rows), len(wanted)))
        counts = has @ needs
        counts.data = counts.data == lengths[counts.indices]
        counts.eliminate_zeros()
        blocks.append(counts)
    return csr_array(vstack(blocks))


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
def _forms(phrase: str, language: str) -> list[Stems]:
    """What a tweet in this language needs: the stems of the words, or that of their hashtag."""
    return [
        frozenset(word.stem for token in form for word in read_token(token, language))
        for form in _tokens(phrase)
    ]


@lru_cache(maxsize=2**8)
def _tokens(phrase: str) -> set[tuple[str, ...]]:
    words = [token for chunk in chunks(phrase) for token in tokens(chunk)]
    return {tuple(words), tuple(tokens("".join(words)))}
