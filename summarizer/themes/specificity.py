"""How much a word says by itself: "luggage" much, "need" little."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Floats, Hashes, find
from summarizer.text.analysis import stem_key
from summarizer.text.lexicon import dictionary
from summarizer.text.meaning import embed_words

COMMON_WORDS = 5000


def specificity(stems: NDArray[np.uint32]) -> Floats:
    """From 0 to 1 for the stem of a common English word, and 1 for any other."""
    known, values = _table()
    return np.append(values, 1)[find(stems.astype(np.uint64), known)]


@cache
def _table() -> tuple[Hashes, Floats]:
    """Training gave the packaged word vectors a greater length the more a word matters to a text.

    Only those lengths are read here, whichever vectors compare the tweets.
    """
    lines = (files(__package__) / "vague.txt").read_text(encoding="utf-8").splitlines()
    vague = " ".join(line for line in lines if not line.startswith("#")).split()
    vague += map(str, range(2100))  # A number names nothing alone, not even a year.
    common = sorted(dictionary(), key=dictionary().__getitem__, reverse=True)[:COMMON_WORDS]
    lengths = np.linalg.norm(embed_words(common), axis=1)
    values = (lengths / np.median(lengths)).clip(max=1) ** 2
    # The first word with a stem speaks for it.
    stems, first = np.unique(
        np.fromiter(map(stem_key, vague + common), np.uint64), return_index=True
    )
    return stems, np.append(np.zeros(len(vague)), values)[first]
