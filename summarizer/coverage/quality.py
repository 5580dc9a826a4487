"""Whether a tweet can stand by itself in a summary, which formula 12 does not see."""

import numpy as np
from scipy.sparse import csc_array

from summarizer.arrays import Floats
from summarizer.pile.batch import Batch
from summarizer.pile.packing import Flag

CUT = 1 / 3
"""What is left of a tweet's quality if it is cut off."""
REPLY = 1 / 2
"""What is left of it if it is a reply, where replies are rare. Where most are, none is lost."""
FRAGMENT = 6
"""A tweet with fewer words than this loses in proportion."""
REPEATED = 0.2
"""The share of a good tweet's content words that may be repeats."""
TOLERATED = 0.3
"""The share of a good tweet that may be tags and names, or words that no dictionary holds."""


def quality(tweets: Batch) -> Floats:
    """1 for whole, public prose; less, but above 0, for anything else."""
    words, unknown, hashtags, accounts = (
        tweets.headers[name].astype(float) for name in ("words", "unknown", "hashtags", "accounts")
    )
    is_reply = tweets.flagged(Flag.REPLY)
    rarity = max(0, 1 - 2 * is_reply.sum() / max(1, len(tweets)))
    # A reply's first name is its address, which REPLY has judged already.
    accounts = (accounts - is_reply).clip(0)
    unknown[tweets.is_foreign] = 0
    factors: Floats = CUT ** tweets.flagged(Flag.CUT) * REPLY ** (is_reply * rarity)
    factors *= ((1 + words) / (1 + FRAGMENT)).clip(max=1) ** 2
    return (
        factors
        * _noise_factor(hashtags + accounts, words + accounts)
        * _noise_factor(unknown, words)
    )


def variety(stems: csc_array) -> Floats:
    """1 unless a tweet keeps repeating its content words, as a feed's title and teaser do."""
    used, distinct = stems.sum(axis=1), np.bincount(stems.indices, minlength=stems.shape[0])
    variety: Floats = ((1 + distinct) / (1 + used) / (1 - REPEATED)).clip(max=1) ** 6
    return variety


def _noise_factor(noise: Floats, whole: Floats) -> Floats:
    """1 while the noise is a tolerated share of the whole, falling towards 0 as it fills it."""
    clean = 1 - noise / (whole + 1)
    return (clean / (1 - TOLERATED)).clip(max=1) ** 2
