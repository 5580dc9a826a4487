"""How alike two tweets are: half by the content words that they share, half by what those mean."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.arrays import Ints, Matrix, unit_rows
from summarizer.pile.pool import Pool

SAME_SUBJECT = 0.25
"""A pick stands for a tweet from this likeness on, if they also have `SHARED_WORDS`."""
SHARED_WORDS = 0.1
"""The cosine of their words alone, below which word vectors are not believed."""
SAME_WORDS = 0.7
"""Two tweets are near copies if they have this share of their content words in common."""

_SAMPLE = 1000
_FEW = 5  # A mean of about this many tweets is believed by half.
_CELLS = 2**22  # How many pairs are compared at once.


def compare_all(pool: Pool, embeddings: Matrix) -> tuple[Matrix, Ints]:
    """The likeness of every two tweets of a small pool, and how many near copies each has."""
    likeness = _cosines(_word_vectors(pool))
    meanings = _Commonplace(embeddings, pool.languages).removed(embeddings, pool.languages)
    if meanings.any():  # Tweets packed by version 1 have only their words.
        likeness += meanings @ meanings.T
        likeness /= 2
    # A campaign's words are common, so its tweets would differ by their codes and greetings.
    overlap = _cosines(_word_vectors(pool, by_rarity=False))
    is_copy = overlap >= SAME_WORDS
    np.maximum(likeness, overlap, out=likeness, where=is_copy)
    return likeness, np.count_nonzero(is_copy, axis=1)


def nearest_picks(pool: Pool, picks: Ints) -> Ints:
    """For each tweet, the index of the pick most like it, or -1 if none has the same subject."""
    words = _word_vectors(pool)
    sample = _sample(pool)
    commonplace = _Commonplace(pool.embeddings(sample), pool.languages[sample])

    def meanings(rows: Ints) -> Matrix:
        return commonplace.removed(pool.embeddings(rows), pool.languages[rows])

    picked_words, picked_meanings = words[picks].T.tocsr(), meanings(picks)
    nearest = np.full(len(pool), -1)
    step = max(1, _CELLS // max(len(picks), picked_meanings.shape[1]))
    for start in range(0, len(pool), step):
        shared = (words[start : start + step] @ picked_words).toarray()
        near = np.flatnonzero(shared.max(axis=1) >= SHARED_WORDS)
        shared, meant = shared[near], meanings(start + near)
        is_known = np.outer(meant.any(axis=1), picked_meanings.any(axis=1))
        likeness = np.where(is_known, (shared + meant @ picked_meanings.T) / 2, shared)
        likeness[shared < SHARED_WORDS] = 0
        is_same = likeness.max(axis=1) >= SAME_SUBJECT
        nearest[start + near[is_same]] = likeness[is_same].argmax(axis=1)
    return nearest


def _cosines(vectors: csr_array) -> Matrix:
    cosines: Matrix = vectors @ vectors.T.toarray(order="C")
    np.fill_diagonal(cosines, 1)
    return cosines


def _word_vectors(pool: Pool, *, by_rarity: bool = True) -> csr_array:
    """Each tweet's stems as a vector of length 1, less those that no other tweet has."""
    uses = pool.words.content(len(pool))
    users = np.diff(uses.indptr)
    weights = np.log((1 + len(pool)) / users) if by_rarity else np.ones(len(users))
    uses.data = np.repeat(weights.astype(np.float32), users)
    lengths = np.sqrt(np.bincount(uses.indices, uses.data**2, len(pool))).astype(np.float32)
    uses.data /= lengths[uses.indices]
    return uses[:, users > 1].tocsr()


def _sample(pool: Pool) -> Ints:
    """Some rows, chosen and ordered by their texts alone."""
    checksums = pool.tweets.checksums
    last = min(_SAMPLE, len(pool)) - 1
    rows = np.argpartition(checksums, last)[: last + 1]
    return rows[checksums[rows].argsort()]


class _Commonplace:
    """What all the tweets of a language mean: the pile's subject, and the language itself."""

    def __init__(self, embeddings: Matrix, languages: NDArray[np.bytes_]) -> None:
        self._overall = embeddings.sum(axis=0) / (len(embeddings) + _FEW)
        self._means = {}
        for language in np.unique(languages):
            own = embeddings[languages == language]
            self._means[language] = (own.sum(axis=0) + _FEW * self._overall) / (len(own) + _FEW)

    def removed(self, embeddings: Matrix, languages: NDArray[np.bytes_]) -> Matrix:
        """What else some tweets mean, at length 1. An embedding of zeros stays so."""
        if not len(embeddings):
            return embeddings
        distinct, which = np.unique(languages, return_inverse=True)
        means = np.array([self._means.get(language, self._overall) for language in distinct])
        rest = embeddings - means[which]
        rest[~embeddings.any(axis=1)] = 0
        return unit_rows(rest)
