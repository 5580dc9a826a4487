"""The tweets as an audience: each waits for a pick on its own subject and in its own language."""

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Floats, Ints, Matrix

UNRELATED = 0.1
"""Up to this likeness, two tweets have nothing to do with each other."""
SMALL_PILE = 200
"""A pile of this many texts has a `focus` of 1."""
LANGUAGE_POWER = 4
"""How firmly each language is held to its share of the picks."""


class Audience:
    """How many tweets each one would speak for, of those that no pick speaks for yet."""

    def __init__(self, likeness: Matrix, votes: Floats, posts: Ints) -> None:
        """`posts` is how many tweets have each one's text. A lone tweet does not support itself."""
        self._likeness, self._votes = likeness, votes.astype(np.float32)
        self._kinship = np.maximum(likeness, UNRELATED)
        self._kinship -= UNRELATED
        np.fill_diagonal(self._kinship, (1 - UNRELATED) * (1 - 1 / posts))
        self.focus = float(np.sqrt(SMALL_PILE / len(votes)).clip(0.4, 2))
        """High in a small pile, which is one conversation: there a pick speaks only for tweets
        much like it. Low in a large one, where it speaks for its whole subject."""
        self._nearest = np.zeros(len(votes), np.float32)
        self._waiting: NDArray[np.floating] = self._votes
        self._support = (self._waiting @ self._kinship).astype(float)

    def support(self) -> Floats:
        """For each tweet, the waiting votes of the tweets like it."""
        return self._support.clip(0)

    def freshness(self) -> Floats:
        """Near 1 for a tweet that is like no pick, and near 0 for one that rewords a pick."""
        return (1.05 - self._nearest.astype(float)) ** 2

    def tell(self, row: int) -> None:
        """Record a pick. A tweet stops waiting as far as it is like its nearest pick."""
        likeness = self._likeness[row]
        if self.focus < 1:
            likeness = np.maximum(likeness, self._likeness_to_subject(row))
        self._nearest = np.maximum(self._nearest, likeness.clip(max=1))
        told = ((self._nearest - UNRELATED).clip(0) / (1 - UNRELATED)) ** self.focus
        before, self._waiting = self._waiting, self._votes * (1 - told)
        newly = np.flatnonzero(self._waiting < before)
        self._support -= (before - self._waiting)[newly] @ self._kinship[newly]

    def _likeness_to_subject(self, row: int) -> Matrix:
        """Each tweet's cosine with the centre of one tweet and those like it."""
        weights = self._kinship[row] * self._votes
        weights[row] = weights.max() or 1
        kin = np.flatnonzero(weights)
        products = weights[kin] @ self._likeness[kin]
        cosines: Matrix = products / np.sqrt(max(products[kin] @ weights[kin], 1e-12))
        return cosines


class Languages:
    """Favours the languages that have had less than their share of the picks."""

    def __init__(self, languages: NDArray[np.bytes_], voices: Floats) -> None:
        """A tweet with no language counts towards the commonest."""
        codes, self._of = np.unique(languages, return_inverse=True)
        self._of[languages == b""] = (np.bincount(self._of, voices) * (codes != b"")).argmax()
        self._shares = np.bincount(self._of, voices) / voices.sum()
        self._picks = np.zeros(len(self._shares))

    def favour(self) -> Floats:
        """For each tweet, a power of its language's quotient by Sainte-Laguë's method."""
        quotients = self._shares / (self._picks + 1 / 2)
        favour: Floats = ((quotients / quotients.max()) ** LANGUAGE_POWER)[self._of]
        return favour

    def take(self, row: int) -> None:
        self._picks[self._of[row]] += 1
