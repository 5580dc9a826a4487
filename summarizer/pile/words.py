"""The words of many tweets, as arrays."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Bools
from summarizer.pile.batch import Batch
from summarizer.text import ACCOUNT, LINK
from summarizer.text.analysis import stem_key


class Words(NamedTuple):
    """Every tweet's words in order, end to end. Links and names are left out."""

    stems: NDArray[np.uint32]
    """A hash of each word's stem."""
    rows: NDArray[np.uint32]
    """The tweet that it is in."""
    is_stop: Bools
    """Whether it is a stop word or an emoji, and so no content word."""

    @classmethod
    def of(cls, tweets: Batch) -> Self:
        tweets = tweets.in_own_languages()
        stems = tweets.tokens["stem"]
        is_word = (stems != stem_key(LINK)) & (stems != stem_key(ACCOUNT))
        return cls(stems[is_word], tweets.rows[is_word], tweets.tokens["form"][is_word] == 0)
