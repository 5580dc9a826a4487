"""Put every text in the theme whose label it uses or whose tweets it is near, or in none."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.arrays import Bools, Floats, Ints
from summarizer.pile.pool import Pool
from summarizer.pile.sampling import SAMPLE_SIZE
from summarizer.themes.centres import Sample, averaging
from summarizer.themes.truth import SHARE, Phrases, Usage

NEAR = 0.32
"""A text that uses no label must be this share as near to a theme as those that use its label."""
SAYING = 2
"""A text goes to a theme whose label it uses, unless another is this many times as near."""
UNSAID = 0.7
"""For each tweet that uses its label, a theme takes at most this many that do not."""
BLOCK_SIZE = 50_000


class Placed(NamedTuple):
    """The arrays have an entry for each of the pool's distinct texts."""

    labels: list[Phrases]
    themes: Ints
    fits: Floats
    says: Bools


def place(
    pool: Pool, sample: Sample, members: Bools, labels: list[Phrases], counts: Ints
) -> Placed:
    """`members` has each theme's sampled texts. Phrases that turn out untrue are dropped."""
    tweets = pool.tweets.take(pool.sample.rows)
    usage = Usage.of(tweets, labels)
    if not pool.embeddings.word_share:  # The caller's vectors decide alone.
        themes, fits = _nearest(pool, sample, members, Usage.of(tweets, [()] * len(labels)))
        usage = usage.verified(themes, counts)
        return Placed(list(usage.labels), themes, fits, usage.says_own(themes))
    nearest, fits = _nearest(pool, sample, members, usage)
    # Only an encoder can tell that a tweet says the same in another language.
    languages = np.where(pool.embeddings.is_encoder, tweets.footers["language"], b"")
    while True:
        says = usage.says_own(nearest)
        themes = _mostly_saying(nearest, fits, says, counts, languages)
        before, usage = usage, usage.verified(themes, counts)
        if usage.labels == before.labels:
            return Placed(list(usage.labels), themes, fits, says)


def _nearest(pool: Pool, sample: Sample, members: Bools, usage: Usage) -> tuple[Ints, Floats]:
    """Each text's best theme or -1, and how well it fits."""
    rows = pool.sample.rows
    if len(members) < 2 and members.all():  # There is no theme, or nothing but one.
        return np.full(len(rows), len(members) - 1), np.ones(len(rows))
    groups = csr_array(members.astype(np.float32))
    centres = sample.centres(groups)
    usual = (averaging(groups) @ sample.nearness(centres, sample.points)).diagonal()
    themes, fits = np.empty(len(rows), np.intp), np.empty(len(rows))
    for start in range(0, len(rows), BLOCK_SIZE):
        block = slice(start, start + BLOCK_SIZE)
        nearness = sample.nearness(centres, sample.space.points(rows[block]))
        fit = np.where(nearness > NEAR * usual, nearness, -1)
        fit = np.where(usage.says(block), SAYING * nearness.clip(0), fit)
        themes[block], fits[block] = fit.argmax(axis=1), fit.max(axis=1)
    return np.where(fits >= 0, themes, -1), fits


def _mostly_saying(
    nearest: Ints, fits: Floats, says: Bools, counts: Ints, languages: NDArray[np.bytes_]
) -> Ints:
    """The same themes, less the farthest of the texts that do not use their label.

    A tweet in another language than the label's cannot use it, and does not count against it.
    """
    themes = nearest.copy()
    for theme in range(nearest.max() + 1):
        members = np.flatnonzero(nearest == theme)
        saying, others = members[says[members]], members[~says[members]]
        room = UNSAID * counts[saying].sum()
        others = others[np.argsort(-fits[others], kind="stable")]
        codes, uses = np.unique(languages[saying[:SAMPLE_SIZE]], return_counts=True)
        is_foreign = ~np.isin(languages[others], [b"", *codes[uses >= SHARE * uses.sum()]])
        is_free = is_foreign & (counts[others] <= room)
        themes[others[~is_free & ((counts[others] * ~is_free).cumsum() > room)]] = -1
    return themes
