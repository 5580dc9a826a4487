"""The phrases in a text that could name something."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from summarizer.text import chunks, split_retweet, tokens
from summarizer.text.content import read_token

LONGEST_PHRASE = 4
LONGEST_WORD = 30
LONGEST_TEXT = 600
"""The start of a long post says what it is about."""

Phrase = tuple[int, ...]
"""Stems, so that "lost bag" and "lost bags" are one phrase."""


class _Word(NamedTuple):
    stem: int
    written: str
    """With what joins it to the word before: a space, a hyphen or nothing."""


def phrases(text: str, language: str = "") -> dict[Phrase, str]:
    """Each series of a few content words with nothing between them, and how it is written.

    Some have one word more than `LONGEST_PHRASE`, which shows whether a shorter one breaks off.
    """
    found: dict[Phrase, str] = {}
    for run in _runs(text, language):
        for start in range(len(run)):
            phrase: Phrase = ()
            written = ""
            for word in run[start : start + LONGEST_PHRASE + 1]:
                phrase, written = (*phrase, word.stem), written + word.written
                found[phrase] = written.lstrip(" -")
    return found


def _runs(text: str, language: str) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for chunk in chunks(split_retweet(text)[1][:LONGEST_TEXT]):
        for word in _words(chunk, language):
            if word:
                run.append(word)
            elif run:
                yield run
                run = []
    yield run


@lru_cache(maxsize=2**16)
def _words(chunk: str, language: str) -> tuple[_Word | None, ...]:
    """None stands for what ends a phrase: a stop word, punctuation, a link or a name."""
    found: list[_Word | None] = []
    rest = f" {chunk}"
    for token in tokens(chunk):
        joint, _, rest = rest.partition(token)
        if joint not in ("", " ", "-") or token.startswith("#"):
            found.append(None)
            joint = ""
        for word in read_token(token, language):
            is_whole = len(word.written) <= LONGEST_WORD and not rest.startswith("…")
            is_letter = len(word.written) == 1 and word.written.islower()
            is_wanted = word.is_content and is_whole and not is_letter
            found.append(_Word(word.stem, joint + word.written) if is_wanted else None)
            joint = ""
    return (*found, None) if rest or "#" in chunk else tuple(found)
