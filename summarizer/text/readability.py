"""How easy a tweet is to read (formulas 11–15)."""

import re

import numpy as np
from scipy.special import ndtr

from summarizer.arrays import Floats, Ints

FLOOR = 1e-6
"""The lowest readability: a weight of zero would cut a tweet out of the graph."""

_IS_VOWEL = np.isin(np.arange(256), list(b"aeiouy"))
_SILENT_E = re.compile(r".?[^aeiouyl]e|[aeiouy]le|[^aeiouydt]ed|[^aeiouycghlsxz]es")

# These two are matched in chunks, a line each.
SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)]*\n")
# Anything but letters, digits, the marks of ordinary prose, and the signs of tags and names.
ABNORMAL_SYMBOL = re.compile(
    r"[^\n\w.,:'\"‘’“”?#@%$£€&\u0300-\u036f\u0900-\u0e7f\ufe0f\u200d。、，-]"
)


def syllables(word: str) -> int:
    """An estimate for a lower-case word: its groups of vowels, less a silent "e"."""
    return int(count_syllables([word])[0])


def count_syllables(words: list[str]) -> Ints:
    """`syllables` for each of some words."""
    letters = np.frombuffer("\n".join(["", *words, ""]).encode(), np.uint8)
    is_vowel = _IS_VOWEL[letters]
    line_ends = np.flatnonzero(letters == ord("\n"))
    groups: Ints = np.diff(np.flatnonzero(is_vowel[1:] > is_vowel[:-1]).searchsorted(line_ends))
    ends = line_ends[1:]
    has_late_e = (letters[ends - 1] == ord("e")) | (letters[ends - 2] == ord("e"))
    doubtful = np.flatnonzero((groups > 1) & has_late_e).tolist()
    groups[[i for i in doubtful if _SILENT_E.fullmatch(words[i][-3:])]] -= 1
    return groups.clip(1)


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
