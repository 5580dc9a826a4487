"""How easy a tweet is to read (formulas 11–15)."""

import re

import numpy as np
from scipy.special import ndtr

from summarizer.arrays import Floats

FLOOR = 1e-6
"""The lowest readability: a weight of zero would cut a tweet out of the graph."""

_VOWELS_ONLY = bytes(code if code in b"aeiouy" else 32 for code in range(256))
_SILENT_E = re.compile(r".?[^aeiouyl]e|[aeiouy]le|[^aeiouydt]ed|[^aeiouycghlsxz]es")
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*$")
# Anything but letters, digits, the marks of ordinary prose, and the signs of tags and names.
_ABNORMAL = re.compile(r"[^\w.,:'\"‘’“”?#@%$£€&\u0300-\u036f\u0900-\u0e7f\ufe0f\u200d。、，-]")


def syllables(word: str) -> int:
    """An estimate for a lower-case word: its groups of vowels, less a silent "e"."""
    groups = len(word.encode().translate(_VOWELS_ONLY).split())
    if groups > 1:
        return groups - bool(_SILENT_E.fullmatch(word[-3:]))
    return 1


def abnormal_symbols(chunk: str) -> int:
    return len(_ABNORMAL.findall(chunk))


def ends_sentence(chunk: str) -> bool:
    return bool(_SENTENCE_END.search(chunk))


def reading_ease(words: int, sentences: int, syllables: int, unknown: int, symbols: int) -> float:
    """Formula 12. A tweet without words has no reading ease: the result is NaN."""
    if not words:
        return np.nan
    return (
        206.835
        - 1.015 * words / max(1, sentences)
        - (84.6 * syllables + 10.5 * unknown + 9.8 * symbols) / words
    )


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
