"""Whether a tweet can stand by itself in a summary, which formula 12 does not see."""

import numpy as np

from summarizer.arrays import Floats
from summarizer.batch import Batch
from summarizer.packing import Flag

FLAW = 0.5
"""What is left of a tweet's quality if it is cut off, and again if it is a reply."""
FREE_TAGS = 2
FREE_UNKNOWN = 0.3
"""Good tweets have a few hashtags and mentions, and names that no dictionary holds."""


def quality(tweets: Batch) -> Floats:
    """1 for whole, public prose; less, but above 0, for anything else."""
    words, unknown, hashtags, accounts = (
        tweets.headers[name].astype(float) for name in ("words", "unknown", "hashtags", "accounts")
    )
    prose = 1 - (hashtags + accounts - FREE_TAGS).clip(0) / (words + accounts + 1)
    known = ((1 - unknown / (words + 1)) / (1 - FREE_UNKNOWN)).clip(max=1)
    flaws = tweets.flagged(Flag.CUT).astype(int) + tweets.flagged(Flag.REPLY)
    result: Floats = (prose * known) ** 2 * FLAW**flaws
    return result
