"""The distinct texts from which the first picks come: all of a small pile, a sample of a large."""

import numpy as np

from summarizer.arrays import SCRAMBLE, Floats, Ints
from summarizer.pile.pool import Pool

SHORTLIST_SIZE = 1500


def draw(pool: Pool, appeal: Floats) -> tuple[Ints, Floats]:
    """The most appealing tweet of each text drawn, and how many texts each one represents.

    Half of a text's chance is the same for all, and half follows its appeal. This is priority
    sampling (Duffield, Lund and Thorup, 2007) with the text's hash for its luck, so neither the
    rows nor their order depend on ids.
    """
    rows = pool.texts.leaders(appeal, pool.tweets.checksums)
    if len(rows) <= SHORTLIST_SIZE:
        return rows, np.ones(len(rows))
    chances = 1 + appeal[rows] / appeal[rows].mean()
    luck = ((pool.texts.keys * SCRAMBLE >> 11) + 1.0) / 2**53
    order = np.argpartition(luck / chances, SHORTLIST_SIZE)
    drawn, first_out = np.sort(order[:SHORTLIST_SIZE]), order[SHORTLIST_SIZE]
    return rows[drawn], (chances[first_out] / luck[first_out] / chances[drawn]).clip(1)
