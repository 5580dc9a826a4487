"""How easy a tweet is to read (formulas 11–15)."""

import re

import numpy as np
from scipy.special import ndtr

from summarizer.arrays import Floats, Ints

FLOOR = 1e-6
"""The lowest readability: a weight of zero would cut a tweet out of the graph."""

_VOWELS_ONLY = bytes(code if code in b"aeiouy" else 32 for code in range(256))
_SILENT_E = re.compile(r".?[^aeiouyl]e|[aeiouy]le|[^aeiouydt]ed|[^aeiouycghlsxz]es")

# These two are matched in chunks, a line each.
SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*\n")
# Anything but letters, digits, the marks of ordinary prose, and the signs of tags and names.
ABNORMAL_SYMBOL = re.compile(
    r"[^\n\w.,:'\"‘’“”?#@%$£€&\u0300-\u036f\u0900-\u0e7f\ufe0f\u200d。、，-]"
)


def syllables(word: str) -> int:
    """An estimate for a lower-case word: its groups of vowels, less a silent "e"."""
    groups = len(word.encode().translate(_VOWELS_ONLY).split())
    if groups > 1 and "e" in word[-2:] and _SILENT_E.fullmatch(word[-3:]):
        return groups - 1
    return groups or 1


def reading_ease(
    words: Ints, sentences: Ints, syllables: Ints, unknown: Ints, symbols: Ints
) -> Floats:
    """Formula 12. A tweet without words has no reading ease: the result is NaN."""
    ease = (
        206.835
        - 1.015 * words / sentences.clip(1)
        - (84.6 * syllables + 10.5 * unknown + 9.8 * symbols) / words.clip(1)
    )
    return np.where(words, ease, np.nan)


def relative_readability(ease: Floats) -> Floats:
    """Formulas 13–15: each tweet's place in a normal distribution fitted to all of them."""
    worded = ~np.isnan(ease)
    known = ease[worded]
    readability = np.full(len(ease), FLOOR if len(known) else 0.5)
    if len(known) and known.min() < known.max():
        readability[worded] = ndtr((known - known.mean()) / known.std(ddof=1)).clip(FLOOR)
    else:
        readability[worded] = 0.5
    return readability
