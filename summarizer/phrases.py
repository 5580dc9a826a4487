"""What tweets say, as stemmed words and pairs of words, and how much of it is still unsaid."""

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import SCRAMBLE, Floats, Hashes, Ints, ranges
from summarizer.batch import Batch
from summarizer.chunks import stem_key
from summarizer.text import ACCOUNT, LINK
from summarizer.vectors import count_matrix

MINOR = 0.5
"""The worth of a pair or a stop word, against a content word's."""
UNSHARED = 0.1
"""The worth of a content word that only one tweet uses."""

_PLACEHOLDERS = stem_key(LINK), stem_key(ACCOUNT)
_MINOR_BIT = np.uint64(1 << 63)


class Phrases:
    """A phrase is worth the logarithm of the votes of the tweets that use it, until it is said."""

    def __init__(self, tweets: Batch, votes: Floats) -> None:
        uses, keys = count_matrix(*_phrases(tweets), len(tweets))
        uses.data[:] = 1
        users = np.diff(uses.indptr)
        is_major = keys < _MINOR_BIT
        unshared = uses.indices[uses.indptr[:-1][is_major & (users == 1)]]
        shared = np.flatnonzero(users > 1)
        self._by_phrase = uses[:, shared]
        self._by_tweet = self._by_phrase.tocsr()
        # A tweet's own vote is no evidence that others care, so an average one is left out.
        support = (self._by_phrase.T @ votes) * (1 - 1 / users[shared])
        self._worth = np.log1p(support) * np.where(is_major[shared], 1, MINOR)
        self._total = self._by_phrase @ self._worth
        self._total += UNSHARED * (1 + np.bincount(unshared, minlength=len(tweets)))
        self._unsaid = self._total.copy()

    def gain(self, rows: Ints | slice = slice(None)) -> Floats:
        """The worth that each tweet would add, times the share of its worth which that is."""
        gain: Floats = self._unsaid[rows] ** 2 / self._total[rows]
        return gain

    def rivals(self, row: int, share: float) -> Ints:
        """A tweet and those that would add at least `share` of what it would."""
        rows, worths = self._users(self._unsaid_phrases(row))
        overlap = np.bincount(rows, worths, minlength=len(self._total))
        return np.append(row, np.flatnonzero(overlap >= share * self._unsaid[row]))

    def cover(self, row: int) -> Ints:
        """Mark a tweet's phrases as said. Returns the tweets that now add less."""
        phrases = self._unsaid_phrases(row)
        rows, worths = self._users(phrases)
        np.subtract.at(self._unsaid, rows, worths)
        self._worth[phrases] = 0
        return rows

    def _unsaid_phrases(self, row: int) -> Ints:
        phrases = self._by_tweet.indices[slice(*self._by_tweet.indptr[row : row + 2])]
        return phrases[self._worth[phrases] > 0].astype(np.intp)

    def _users(self, phrases: Ints) -> tuple[Ints, Floats]:
        """Each use of some phrases: the tweet, and the phrase's worth."""
        starts = self._by_phrase.indptr[phrases].astype(np.intp)
        lengths = self._by_phrase.indptr[phrases + 1] - starts
        rows = self._by_phrase.indices[ranges(starts, lengths)].astype(np.intp)
        return rows, np.repeat(self._worth[phrases], lengths)


def _phrases(tweets: Batch) -> tuple[Hashes, NDArray[np.uint32]]:
    """A hash of each use of a phrase, and its tweet. The top bit marks the minor ones."""
    stems = tweets.tokens["stem"]
    kept = np.flatnonzero((stems != _PLACEHOLDERS[0]) & (stems != _PLACEHOLDERS[1]))
    rows, words = tweets.rows[kept], stems[kept] * SCRAMBLE >> 1
    is_pair = rows[1:] == rows[:-1]
    pairs = ((words[:-1] >> 7) + words[1:])[is_pair] * SCRAMBLE | _MINOR_BIT
    words |= (tweets.tokens["form"][kept] == 0) * _MINOR_BIT
    return np.concatenate([words, pairs]), np.concatenate([rows, rows[1:][is_pair]])
