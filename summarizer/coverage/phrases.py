"""What tweets say, as stemmed words and pairs of words, and how much of it is still unsaid."""

import numpy as np
from scipy.sparse import csc_array

from summarizer.arrays import SCRAMBLE, Bools, Floats, Hashes, Ints, ranges
from summarizer.paper.tfidf import count_matrix
from summarizer.pile.pool import Pool
from summarizer.pile.words import Words

WORDING = 0.5
"""The worth of a stop word or a pair of words, against a content word's."""
UNSHARED = 0.05
"""The worth of a content word that only one tweet uses."""


class Unsaid:
    """What each tweet would add to the picks so far, in content and in wording."""

    def __init__(self, pool: Pool, votes: Floats, posts: Ints | None = None) -> None:
        """`posts` is how many tweets have each one's text, if the others are left out."""
        posts = np.ones(len(votes), np.intp) if posts is None else posts
        self._wording = _Phrases(_wording(pool.words, len(pool)), votes, posts, unshared=0)
        self._content = _Phrases(pool.stems, votes, posts, unshared=UNSHARED)
        self._total = self._content.unsaid + WORDING * self._wording.unsaid

    def gain(self, rows: Ints | slice) -> Floats:
        """The worth that each tweet would add, times the share of its worth which that is."""
        adds = self._content.unsaid[rows] + WORDING * self._wording.unsaid[rows]
        gain: Floats = adds**2 / self._total[rows]
        return gain

    def rivals(self, row: int, share: float) -> Ints:
        """A tweet, and those that have at least `share` of its unsaid content."""
        rows, overlap = self._content.overlap(row)
        return np.append(row, rows[overlap >= share * self._content.unsaid[row]])

    def cover(self, row: int) -> Ints:
        """Mark all that a tweet says as said. Returns the tweets that now add less."""
        return np.concatenate([self._content.cover(row), self._wording.cover(row)])


def _wording(words: Words, height: int) -> csc_array:
    """Which tweets use each stop word, and each pair of neighbouring words."""
    is_pair = words.rows[1:] == words.rows[:-1]
    rows = np.concatenate([words.rows[words.is_stop], words.rows[1:][is_pair]])
    return count_matrix(_wording_keys(words, is_pair), rows, height)


def _wording_keys(words: Words, is_pair: Bools) -> Hashes:
    keys = np.concatenate([words.stems[words.is_stop], words.stems[1:][is_pair]], dtype=np.uint64)
    keys *= SCRAMBLE
    keys[np.count_nonzero(words.is_stop) :] ^= words.stems[:-1][is_pair]
    keys *= SCRAMBLE
    return keys


class _Phrases:
    """A phrase is worth the votes of the tweets that use it, up to 1, until it is said.

    It is worth no more for being popular, because a tweet's standing counts that already.
    """

    def __init__(self, uses: csc_array, votes: Floats, posts: Ints, unshared: float) -> None:
        """`uses` has a row for each tweet and a column for each phrase."""
        uses = uses.astype(bool)
        users = uses.T @ posts
        own = np.bincount(uses.indices[uses.indptr[:-1][users == 1]], minlength=len(votes))
        self._by_phrase = uses = uses[:, users > 1]
        self._by_tweet = uses.tocsr()
        # A tweet's own vote is no evidence that others care, so an average one is left out.
        self._worth = ((uses.T @ votes) * (1 - 1 / users[users > 1])).clip(max=1)
        # One more unshared word for everyone keeps the worth of an empty tweet above zero.
        self.unsaid: Floats = uses @ self._worth + unshared * (1 + own)
        self._scratch = np.zeros(len(votes))

    def overlap(self, row: int) -> tuple[Ints, Floats]:
        """The tweets that have unsaid phrases in common with one, and the worth of those."""
        rows, worths = self._users(self._unsaid_phrases(row))
        np.add.at(self._scratch, rows, worths)
        overlap = self._scratch[rows]
        self._scratch[rows] = 0
        return rows, overlap

    def cover(self, row: int) -> Ints:
        phrases = self._unsaid_phrases(row)
        rows, worths = self._users(phrases)
        np.subtract.at(self.unsaid, rows, worths)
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
