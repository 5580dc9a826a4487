"""The stems and pairs of stems that tweets have, and how many of them no pick has yet."""

import numpy as np
from scipy.sparse import csc_array

from summarizer.arrays import SCRAMBLE, Floats, Ints, ranges
from summarizer.paper.tfidf import count_matrix
from summarizer.pile.batch import Words
from summarizer.pile.pool import Pool

WORDING = 0.5
"""The weight of a stop word or a pair of words, against a content word's."""
UNSHARED = 0.05
"""The weight of a content word that only one tweet uses."""


class NewPhrases:
    """What each tweet would add to the picks so far, in content and in wording."""

    def __init__(self, pool: Pool, votes: Floats, copies: Ints) -> None:
        """`copies` is how many tweets each row stands for."""
        self._wording = _Phrases(_wording(pool.words, len(pool)), votes, copies, unshared=0)
        self._content = _Phrases(pool.stems, votes, copies, unshared=UNSHARED)
        self._total = self._content.remaining + WORDING * self._wording.remaining

    def gain(self, rows: Ints | slice) -> Floats:
        """The weight that each tweet would add, times the share of its weight which that is."""
        adds = self._content.remaining[rows] + WORDING * self._wording.remaining[rows]
        gain: Floats = adds**2 / self._total[rows]
        return gain

    def alternatives(self, row: int, share: float) -> Ints:
        """A tweet, and those that have at least `share` of its new content."""
        rows, overlap = self._content.overlap(row)
        return np.append(row, rows[overlap >= share * self._content.remaining[row]])

    def add_pick(self, row: int) -> Ints:
        """Returns the tweets that now add less."""
        return np.concatenate([self._content.add_pick(row), self._wording.add_pick(row)])


def _wording(words: Words, height: int) -> csc_array:
    """Which tweets use each stop word, and each pair of neighbouring words."""
    is_pair = words.rows[1:] == words.rows[:-1]
    rows = np.concatenate([words.rows[words.is_stop], words.rows[1:][is_pair]])
    keys = np.concatenate([words.stems[words.is_stop], words.stems[1:][is_pair]], dtype=np.uint64)
    keys *= SCRAMBLE
    keys[np.count_nonzero(words.is_stop) :] ^= words.stems[:-1][is_pair]
    keys *= SCRAMBLE
    return count_matrix(keys, rows, height)


class _Phrases:
    """A phrase weighs the votes of the tweets that use it, up to 1, until a pick has it.

    It weighs no more for being popular, because a tweet's support counts that already.
    """

    def __init__(self, uses: csc_array, votes: Floats, copies: Ints, unshared: float) -> None:
        """`uses` has a row for each tweet and a column for each phrase."""
        uses = uses.astype(bool)
        users = uses.T @ copies
        own = np.bincount(uses.indices[uses.indptr[:-1][users == 1]], minlength=len(votes))
        self._by_phrase = uses = uses[:, users > 1]
        self._by_tweet = uses.tocsr()
        # A tweet's own vote is no evidence that others care, so an average one is left out.
        self._weight = ((uses.T @ votes) * (1 - 1 / users[users > 1])).clip(max=1)
        # One more unshared word for everyone keeps the weight of an empty tweet above zero.
        self.remaining: Floats = uses @ self._weight + unshared * (1 + own)
        self._scratch = np.zeros(len(votes))

    def overlap(self, row: int) -> tuple[Ints, Floats]:
        """The tweets that have new phrases in common with one, and the weight of those."""
        rows, weights = self._users(self._new_phrases(row))
        np.add.at(self._scratch, rows, weights)
        overlap = self._scratch[rows]
        self._scratch[rows] = 0
        return rows, overlap

    def add_pick(self, row: int) -> Ints:
        phrases = self._new_phrases(row)
        rows, weights = self._users(phrases)
        np.subtract.at(self.remaining, rows, weights)
        self._weight[phrases] = 0
        return rows

    def _new_phrases(self, row: int) -> Ints:
        phrases = self._by_tweet.indices[slice(*self._by_tweet.indptr[row : row + 2])]
        return phrases[self._weight[phrases] > 0].astype(np.intp)

    def _users(self, phrases: Ints) -> tuple[Ints, Floats]:
        """Each use of some phrases: the tweet, and the phrase's weight."""
        starts = self._by_phrase.indptr[phrases].astype(np.intp)
        lengths = self._by_phrase.indptr[phrases + 1] - starts
        rows = self._by_phrase.indices[ranges(starts, lengths)].astype(np.intp)
        return rows, np.repeat(self._weight[phrases], lengths)
