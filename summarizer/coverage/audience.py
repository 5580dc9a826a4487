"""The tweets as an audience: each waits for a pick on its own subject and in its own language."""

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Floats, Ints, Matrix

UNRELATED = 0.1
"""Up to this likeness, two tweets have nothing to do with each other."""
LEAST_SUPPORT = 1 / 4
"""The support of a tweet that is like no other, against the mean."""
LANGUAGE_POWER = 4
"""How firmly each language is held to its share of the picks."""


OWN = 2
class Audience:
    """How many tweets each one would speak for, of those that no pick speaks for yet."""

    def __init__(self, likeness: Matrix, votes: Floats, posts: Ints) -> None:
        """`posts` is how many tweets have each one's text. A lone tweet does not support itself."""
        self._likeness, self._votes = likeness, votes.astype(np.float32)
        self._kinship = np.maximum(likeness, UNRELATED)
        self._kinship -= UNRELATED
        np.fill_diagonal(self._kinship, (1 - UNRELATED) * (1 - 1 / posts))
        self._told = np.zeros(len(votes), np.float32)
        self._support = (self._votes @ self._kinship).astype(float)

    def support(self) -> tuple[Floats, Floats]:
        """Each tweet's support, and how far its own subject is still untold."""
        return self._support.clip(0), (1.05 - self._told.astype(float)) ** OWN

    def tell(self, row: int) -> None:
        """Record a pick. A tweet is told as far as it is like its nearest pick."""
        told = self._likeness[row].clip(max=1)
        newly = np.flatnonzero(told > self._told)
        self._support -= ((told - self._told) * self._votes)[newly] @ self._kinship[newly]
        self._told[newly] = told[newly]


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
