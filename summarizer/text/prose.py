"""Read many texts at once. Most chunks between spaces recur, and each is analysed only once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Ints, ranges
from summarizer.text import meaning, readability
from summarizer.text.analysis import Trait, analyse
from summarizer.text.words import chunks as split_chunks
from summarizer.text.words import tokens as split_tokens


class Prose:
    """The tokens of some texts, and what formula 12 counts in each text."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._used, sizes, distinct = _numbered(texts)
        self._starts = sizes.cumsum() - sizes
        self._chunks = chunks = _Chunks(distinct)
        used, starts = self._used, self._starts

        self.tokens = chunks.tokens.take(ranges(chunks.starts[used], chunks.lengths[used]))
        """Every text's tokens, end to end."""
        self.lengths = self._total(chunks.lengths)
        words = chunks.having(Trait.WORD)
        self.words = self._total(words)
        self.unknown = self.count(Trait.UNKNOWN)
        self.hashtags = self.count(Trait.HASHTAG)
        self.accounts = self.count(Trait.ACCOUNT)
        self.syllables = self._total(chunks.syllables)
        self.symbols = self._total(chunks.matches(readability.ABNORMAL_SYMBOL))

        places = ranges(np.zeros_like(sizes), sizes)
        self.last_word = np.maximum.reduceat(places * (words[used] > 0), starts)
        """Which of a text's chunks has its last word. Links, names and emoji may trail it."""
        full_stops = chunks.matches(readability.SENTENCE_END)
        last_stop = np.maximum.reduceat(np.where(full_stops[used], places, -1), starts)
        self.sentences = self._total(full_stops) + (last_stop < self.last_word)

    def count(self, trait: int) -> Ints:
        """How many of each text's tokens have a trait."""
        return self._total(self._chunks.having(trait))

    def pieces(self) -> tuple[NDArray[np.uint16], Ints]:
        """Every text's word pieces, end to end, and how many each text has."""
        pieces = meaning.pieces(self._chunks.written)
        ends = np.flatnonzero(pieces == meaning.LINE_END)
        counts = np.diff(ends, prepend=-1) - 1
        return pieces[ranges((ends - counts)[self._used], counts[self._used])], self._total(counts)

    def _total(self, of_chunks: Ints) -> Ints:
        totals: Ints = np.add.reduceat(of_chunks[self._used], self._starts)
        return totals


def _numbered(texts: Iterable[str]) -> tuple[Ints, Ints, list[str]]:
    """The number of every chunk, how many each text has, and the chunk that has each number."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    used: list[int] = []
    sizes = []
    for chunks in map(split_chunks, texts):
        used += map(numbers.__getitem__, chunks or [""])
        sizes.append(len(chunks) or 1)
    return np.fromiter(used, np.intp, len(used)), np.array(sizes), list(numbers)


class _Chunks:
    """Distinct chunks. They are joined, a line each, so that a pattern reads all in one call."""

    def __init__(self, chunks: list[str]) -> None:
        self._lines = "\n".join(chunks) + "\n"
        self._line_ends = (np.fromiter(map(len, chunks), np.intp) + 1).cumsum()
        self.written = split_tokens(self._lines)
        analyses = analyse(self.written)
        self._traits = analyses["traits"]
        ends = np.flatnonzero(self._traits & Trait.LINE_END)
        self.tokens: NDArray[np.void] = analyses["token"]
        self.starts: Ints = np.append(0, ends[:-1] + 1)
        self.lengths: Ints = ends - self.starts
        self.syllables = self._sums(analyses["syllables"])

    def having(self, trait: int) -> Ints:
        """How many of each chunk's tokens have a trait."""
        return self._sums((self._traits & trait) > 0)

    def matches(self, pattern: re.Pattern[str]) -> Ints:
        """How often each chunk matches a pattern."""
        found = np.fromiter(map(re.Match.start, pattern.finditer(self._lines)), np.intp)
        return np.diff(found.searchsorted(self._line_ends), prepend=0)

    def _sums(self, of_tokens: NDArray[Any]) -> Ints:
        sums: Ints = np.add.reduceat(of_tokens, self.starts, dtype=np.intp)
        return sums
