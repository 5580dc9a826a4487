"""How `coverage` compares tweets: half by the words that they share, half by their meanings."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Ints, Matrix
from summarizer.pile.embeddings import WordVectors
from summarizer.pile.pool import Pool
from summarizer.pile.space import Space, unit_vectors

SAME_SUBJECT = 0.25
"""A pick stands for a tweet from this similarity on, if they also have `SHARED_WORDS`."""
SHARED_WORDS = 0.1
"""The cosine of their words alone, below which their meanings are not trusted."""
NEAR_COPY = 0.7
"""Two tweets are near copies if they have this share of their content words in common."""
FOREIGN = 1 / 4
"""An encoder is used where this share is not in English. In English, its picks are no better."""

_CELLS = 2**22  # How many pairs are compared at once.


def uses_encoder(pool: Pool) -> bool:
    return pool.embeddings.is_encoder and bool(pool.tweets.is_foreign.mean() >= FOREIGN)


def compare_all(pool: Pool) -> tuple[Matrix, Ints]:
    """The similarity of every two tweets of a small pool, and how many near copies each has."""
    space = _space(pool)
    meanings = space.meanings(np.arange(len(pool)))
    similarity = _similarity(_cosines(space.words), meanings, meanings)
    # A campaign's words are common, so by TF-IDF its tweets differ by their codes and greetings.
    overlap = _cosines(unit_vectors(pool.stems, idf=False))
    np.fill_diagonal(overlap, 1)
    is_copy = overlap >= NEAR_COPY
    np.maximum(similarity, overlap, out=similarity, where=is_copy)
    return similarity, np.count_nonzero(is_copy, axis=1)


def nearest_picks(pool: Pool, picks: Ints) -> Ints:
    """For each tweet, the index of the most similar pick, or -1 if none has the same subject."""
    space = _space(pool)
    picked_words, picked_meanings = space.words[picks].T.tocsr(), space.meanings(picks)
    nearest = np.full(len(pool), -1)
    step = max(1, _CELLS // max(len(picks), picked_meanings.shape[1]))
    for start in range(0, len(pool), step):
        words = (space.words[start : start + step] @ picked_words).toarray()
        near = np.flatnonzero(words.max(axis=1) >= SHARED_WORDS)
        similarity = _similarity(words[near], space.meanings(start + near), picked_meanings)
        similarity[words[near] < SHARED_WORDS] = 0
        is_same = similarity.max(axis=1) >= SAME_SUBJECT
        nearest[start + near[is_same]] = similarity[is_same].argmax(axis=1)
    return nearest


def _space(pool: Pool) -> Space:
    if pool.embeddings.is_encoder and not uses_encoder(pool):
        return Space.fit(pool.stems, WordVectors(pool.tweets), pool.languages, pool.sample.sample)
    return pool.space


def _similarity(word_cosines: Matrix, meanings: Matrix, others: Matrix) -> Matrix:
    """Tweets packed by version 1 have no meanings, and are compared by their words alone."""
    similarity: Matrix = meanings @ others.T
    similarity += word_cosines
    similarity /= 2
    similarity[~meanings.any(axis=1)] *= 2
    similarity[np.ix_(meanings.any(axis=1), ~others.any(axis=1))] *= 2
    return similarity


def _cosines(words: csr_array) -> Matrix:
    """Most pairs share a word, so a sparse product would take twice as long."""
    cosines: Matrix = words @ words.T.toarray(order="C")
    return cosines
