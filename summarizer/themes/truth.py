"""Whether the tweets back a label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Bools, Floats, Ints
from summarizer.pile.batch import Batch
from summarizer.themes.phrases import incidence, uses

SHARE, LIFT = 0.1, 2
"""A phrase is true of a group if this share of it uses it, at this many times the others' rate."""

Phrases = tuple[str, ...]
Counts = Floats | Ints


def is_true(
    inside: Counts, size: Counts | float, overall: Counts, total: float, margin: float = 1
) -> Bools:
    """Of phrases that `inside` tweets of a group of `size` use, and `overall` of the `total`."""
    share = inside / np.maximum(size, 1)
    elsewhere = (overall - inside) / np.maximum(total - size, 1)
    return (share >= margin * SHARE) & (share >= margin * LIFT * elsewhere)


@dataclass(frozen=True)
class Usage:
    """Each group's label, and which tweets use its phrases."""

    labels: Sequence[Phrases]
    users: csr_array
    """A row for each tweet, and a column for each phrase of each label in turn."""

    @classmethod
    def of(cls, tweets: Batch, labels: Sequence[Phrases]) -> Self:
        return cls(labels, uses(tweets, [phrase for label in labels for phrase in label]))

    def says(self, rows: slice = slice(None)) -> Bools:
        """Whether each tweet (a row) uses each group's label (a column)."""
        shape = len(self._owners), len(self.labels)
        says: Bools = (self.users[rows] @ incidence(range(shape[0]), self._owners, shape)).toarray()
        return says > 0

    def says_own(self, groups: Ints) -> Bools:
        """Whether each tweet uses the label of the group that it is in."""
        tweets, phrases = self.users.nonzero()
        says = np.zeros(len(groups), bool)
        says[tweets[groups[tweets] == self._owners[phrases]]] = True
        return says

    def verified(self, groups: Ints, counts: Ints) -> Self:
        """Less the phrases that are not true of their group. A row counts as `counts` tweets."""
        tweets, phrases = self.users.nonzero()
        is_inside = groups[tweets] == self._owners[phrases]
        inside = np.bincount(phrases, counts[tweets] * is_inside, len(self._owners))
        sizes = np.bincount(groups + 1, counts, len(self.labels) + 1)[1 + self._owners]
        holds = is_true(inside, sizes, counts @ self.users, counts.sum())
        verdicts = iter(holds)
        labels = [tuple(phrase for phrase in label if next(verdicts)) for label in self.labels]
        return type(self)(labels, self.users[:, np.flatnonzero(holds)])

    @property
    def _owners(self) -> Ints:
        return np.repeat(np.arange(len(self.labels)), np.fromiter(map(len, self.labels), np.intp))
