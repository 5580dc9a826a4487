"""Divide a sample of tweets into groups, starting from the words that could name them.

Each group grows from the tweets that use one word. Its centre cannot drift as that of k-means
does, so a few tweets more or fewer barely move it.
"""

import numpy as np
from scipy.sparse import csr_array, eye_array

from summarizer.arrays import Floats, Ints, Matrix, unit_rows
from summarizer.themes.centres import Sample
from summarizer.themes.ngrams import Ngrams

CANDIDATES, SEEDS = 400, 50
"""Among so many of the commonest words, so many seeds are chosen."""
FAINT = 0.25
"""A cosine is noise below this share of the usual tweet's best one."""
ALIKE = 0.35
"""Two seeds are joined if the contexts of each are this share as near to the other's as to their
own, which is their cosine."""
FEW = 200
"""In a pile of so few texts, groups that have one subject's word differ mostly by chance."""
WIDE = 0.15, 0.6
"""A word that such a share of the tweets use may be a subject with several wordings."""
CLEAN = 0.9
"""It is one if this share of some groups' tweets use it, and this share of its uses are theirs."""


def cluster(sample: Sample, ngrams: Ngrams) -> Ints:
    """Each tweet's group."""
    words = _commonest_words(ngrams, sample.weights)
    # The caller's own vectors may follow no word, so there single texts are the candidates.
    has_words, count = bool(sample.space.embeddings.word_share and words.nnz), len(sample.weights)
    texts = csr_array(eye_array(min(count, CANDIDATES), count, dtype=np.float32))
    candidates = words if has_words else texts
    cosines = sample.cosines(sample.centres(candidates))
    seeds = _seeds(cosines, sample.weights)
    nearest = cosines[:, seeds].argmax(axis=1)
    contexts = sample.contexts(candidates[seeds])
    sizes = (1 + np.bincount(nearest, sample.weights, len(seeds))).astype(float)
    groups: Ints = _join(_similarities(sample, candidates[seeds], contexts), sizes)[nearest]
    if count <= FEW and has_words:
        return _join_by_word(groups, words, sample.weights)
    return groups


def _commonest_words(ngrams: Ngrams, weights: Matrix) -> csr_array:
    """A row for each, with a 1 for every tweet that uses it."""
    words = ngrams.users[np.flatnonzero([len(stems) == 1 for stems in ngrams.stems])]
    commonest: csr_array = words[np.argsort(-(words @ weights), kind="stable")[:CANDIDATES]]
    return commonest


def _seeds(cosines: Matrix, weights: Matrix) -> list[int]:
    """Greedily, the columns that most raise the tweets' cosines with their nearest seed."""
    rises = (cosines - FAINT * cosines.max(axis=1).mean()).clip(0)
    gains = weights @ rises
    seeds = [int(gains.argmax())]
    while len(seeds) < SEEDS:
        nearer = np.flatnonzero(rises[:, seeds[-1]])
        taken = np.minimum(rises[nearer], rises[nearer, seeds[-1], None])
        rises[nearer] -= taken
        gains -= weights[nearer] @ taken
        if not rises[:, gains.argmax()].any():
            break
        seeds.append(int(gains.argmax()))
    return seeds


def _similarities(sample: Sample, seeds: csr_array, contexts: Matrix) -> Matrix:
    """Seeds in two languages share no words, so an encoder's meanings alone compare those."""
    cosines: Matrix = contexts @ contexts.T
    if not sample.space.embeddings.is_encoder:
        return cosines
    languages = sample.space.languages[sample.space.sample]
    main = (seeds @ np.eye(languages.max() + 1)[languages]).argmax(axis=1)
    meanings = unit_rows(contexts[:, sample.points.words.shape[1] :].copy())
    return np.where(main == main[:, None], cosines, meanings @ meanings.T)


def _join(cosines: Matrix, sizes: Floats) -> Ints:
    """What each seed becomes part of, by average linkage. Small seeds have little say in it."""
    joined = np.arange(len(cosines))
    while True:
        parts = (joined == np.arange(joined.max() + 1)[:, None]) * sizes
        parts /= parts.sum(axis=1, keepdims=True)
        means = np.triu(parts @ cosines @ parts.T, 1)
        if means.max() < ALIKE:
            return joined
        one, other = divmod(int(means.argmax()), len(means))
        joined[joined == other] = one
        joined -= joined > other


def _join_by_word(groups: Ints, words: csr_array, weights: Matrix) -> Ints:
    """The same groups, with those as one that a word sets apart from all the others."""
    shares = words @ weights / weights.sum()
    for uses in words[np.flatnonzero((shares >= WIDE[0]) & (shares <= WIDE[1]))].toarray():
        inside = np.bincount(groups, weights * uses)
        (using,) = np.nonzero(inside > CLEAN * np.bincount(groups, weights))
        if inside[using].sum() >= CLEAN * inside.sum():
            groups = np.where(np.isin(groups, using), using[0], groups)
    return groups
