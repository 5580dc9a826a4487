"""Track which tweets and which languages the picks so far cover."""

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Floats, Ints, Matrix

UNRELATED = 0.1
"""Up to this similarity, two tweets have nothing to do with each other."""
SMALL_PILE = 200
"""A pile of this many texts has a `focus` of 1."""
LANGUAGE_POWER = 4
"""How firmly each language is held to its share of the picks."""


class Support:
    """A tweet's support is the sum of the uncovered votes of the tweets similar to it."""

    def __init__(self, similarity: Matrix, votes: Floats, copies: Ints) -> None:
        """`copies` is how many tweets have each one's text. A lone tweet has no support."""
        self._similarity, self._votes = similarity, votes.astype(np.float32)
        self._affinity = np.maximum(similarity, UNRELATED)
        self._affinity -= UNRELATED
        np.fill_diagonal(self._affinity, (1 - UNRELATED) * (1 - 1 / copies))
        self.focus = float(np.sqrt(SMALL_PILE / len(votes)).clip(0.4, 2))
        """The power of similarity in how far a pick covers a tweet. A small pile is about one
        thing, so a pick covers only very similar tweets. In a large one it covers its subject."""
        self.nearest = np.zeros(len(votes), np.float32)
        """Each tweet's similarity to its nearest pick."""
        self._uncovered: NDArray[np.floating] = self._votes
        self.values: Floats = (self._uncovered @ self._affinity).astype(float)

    def add_pick(self, row: int) -> None:
        similarity = self._similarity[row]
        if self.focus < 1:
            similarity = np.maximum(similarity, self._similarity_to_subject(row))
        self.nearest = np.maximum(self.nearest, similarity.clip(max=1))
        covered = ((self.nearest - UNRELATED).clip(0) / (1 - UNRELATED)) ** self.focus
        before, self._uncovered = self._uncovered, self._votes * (1 - covered)
        changed = np.flatnonzero(self._uncovered < before)
        self.values -= (before - self._uncovered)[changed] @ self._affinity[changed]

    def _similarity_to_subject(self, row: int) -> Matrix:
        """Each tweet's cosine with the centroid of one tweet and those similar to it."""
        weights = self._affinity[row] * self._votes
        weights[row] = weights.max() or 1
        related = np.flatnonzero(weights)
        products = weights[related] @ self._similarity[related]
        cosines: Matrix = products / np.sqrt(max(products[related] @ weights[related], 1e-12))
        return cosines


class LanguageQuotas:
    """Favours the languages that have had less than their share of the picks."""

    def __init__(self, languages: NDArray[np.bytes_], weights: Floats) -> None:
        """A tweet with no language counts towards the commonest."""
        codes, self._of = np.unique(languages, return_inverse=True)
        self._of[languages == b""] = (np.bincount(self._of, weights) * (codes != b"")).argmax()
        self._shares = np.bincount(self._of, weights) / weights.sum()
        self._picks = np.zeros(len(self._shares))

    def factors(self) -> Floats:
        """For each tweet, a power of its language's quotient by Sainte-Laguë's method."""
        quotients = self._shares / (self._picks + 1 / 2)
        factors: Floats = ((quotients / quotients.max()) ** LANGUAGE_POWER)[self._of]
        return factors

    def add_pick(self, row: int) -> None:
        self._picks[self._of[row]] += 1
