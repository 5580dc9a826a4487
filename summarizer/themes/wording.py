"""The phrases in a text that could name something."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from summarizer.text import chunks, plain_case, split_retweet, term, tokens
from summarizer.text.analysis import stem_key
from summarizer.text.content import read_token

LONGEST_PHRASE = 4
LONGEST_WORD = 30
LONGEST_TEXT = 600
"""The start of a long post says what it is about."""

Phrase = tuple[int, ...]
"""English stems, so that "lost bags" is "lost bag", and a name is one name in every language."""


class _Word(NamedTuple):
    stem: int
    written: str
    """With what joins it to the word before: a space, a hyphen or nothing."""


def phrases(text: str, language: str = "") -> dict[Phrase, str]:
    """Each series of a few content words with nothing between them, and how it is written."""
    found: dict[Phrase, str] = {}
    for run in _runs(text, language):
        for start in range(len(run)):
            phrase: Phrase = ()
            written = ""
            for word in run[start : start + LONGEST_PHRASE]:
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
            if word.is_content and is_whole and not is_letter:
                stem = stem_key(term(plain_case(word.written)))
                found.append(_Word(stem, joint + word.written))
            else:
                found.append(None)
            joint = ""
    return (*found, None) if rest or "#" in chunk else tuple(found)
