"""The phrases in a text that could name something."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from summarizer.text import chunks, parts, plain_case, split_retweet, term, tokens
from summarizer.text.analysis import stem_key
from summarizer.text.lexicon import stop_words

LONGEST_PHRASE = 4


class Word(NamedTuple):
    stem: int
    written: str


Phrase = tuple[int, ...]
"""Stems, so that "lost bag" and "lost bags" are one phrase."""


def phrases(text: str) -> dict[Phrase, str]:
    """Each series of a few content words, with nothing between them, and how it is written."""
    found: dict[Phrase, str] = {}
    for run in _runs(text):
        stems, written = zip(*run, strict=True)
        for start in range(len(run)):
            for stop in range(start + 1, min(start + LONGEST_PHRASE, len(run)) + 1):
                found[stems[start:stop]] = " ".join(written[start:stop])
    return found


def _runs(text: str) -> Iterator[list[Word]]:
    run: list[Word] = []
    for chunk in chunks(split_retweet(text)[1]):
        for word in _words(chunk):
            if word:
                run.append(word)
            elif run:
                yield run
                run = []
    if run:
        yield run


@lru_cache(maxsize=2**16)
def _words(chunk: str) -> tuple[Word | None, ...]:
    """None stands for what ends a phrase: a stop word, punctuation, a link or a name."""
    found: list[Word | None] = []
    rest = chunk
    for token in tokens(chunk):
        before, _, rest = rest.partition(token)
        if before and before != "-":
            found.append(None)
        for kind, written in parts(token):
            standard = term(plain_case(written))
            is_content = kind in ("word", "hashtag") and standard not in stop_words()
            if rest.startswith("…"):
                is_content = False
            word = Word(stem_key(standard), written) if is_content else None
            found += [word] if kind == "word" else [None, word, None]
    return (*found, None) if rest else tuple(found)
