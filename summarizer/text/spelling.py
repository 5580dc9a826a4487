"""Mend ill-formed words, such as "loooove" (section 4)."""

import re
from itertools import product

from summarizer.arrays import Bools
from summarizer.text.lexicon import dictionary, spellings, stop_words

_RUN = re.compile(r"([a-z])\1+")
_STRETCHED = re.compile(r"([a-z])\1(?:\1|(?<=[aeiouy])$)")
_MAX_RUNS = 5  # Each run doubles the spellings to try.


def normalize(word: str) -> str:
    """The standard spelling of a lower-case word, or the word itself if none is known."""
    if standard := spellings().get(word):
        return standard
    if word in dictionary() or not word.isalpha():
        return word
    if _STRETCHED.search(word):
        return _unstretch(word)
    if len(word) > 4 and word.endswith("in") and word + "g" in dictionary():
        return word + "g"
    return word


def doubtful(words: list[str], is_known: Bools) -> list[int]:
    """The positions of the few words that `normalize` might change."""
    listed = spellings()
    return [
        i
        for i, (word, known) in enumerate(zip(words, is_known.tolist(), strict=True))
        if word in listed or (not known and (word.endswith("in") or _STRETCHED.search(word)))
    ]


def is_known(word: str) -> bool:
    """Whether a lower-case word is in the vocabulary. Numbers are."""
    return word in dictionary() or word[:1].isdigit()


def _unstretch(word: str) -> str:
    """The commonest word that has one or two letters for each run of them."""
    parts = _RUN.split(word)  # Text and repeated letters, by turns.
    if len(parts) > 2 * _MAX_RUNS + 1:
        return word
    choices = [(part, part * 2) if i % 2 else (part,) for i, part in enumerate(parts)]
    guesses = (spellings().get(guess, guess) for guess in map("".join, product(*choices)))
    known = [guess for guess in guesses if guess in dictionary() or guess in stop_words()]
    # A lone letter is in the dictionary, but "www" and "xxx" do not mean it.
    known = [guess for guess in known if len(guess) > 1]
    return max(known, key=lambda guess: dictionary().get(guess, 0), default=word)
