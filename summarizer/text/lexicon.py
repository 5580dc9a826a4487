"""The word lists. Each is read on first use, so that importing the library stays quick."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import stopwordsiso
from spellchecker import SpellChecker


@cache
def dictionary() -> Mapping[str, int]:
    """English words in lower case, with how common each is."""
    return SpellChecker(language="en").word_frequency.dictionary


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for line in _lines("stopwords.txt") for word in line)


@cache
def stop_words_of(language: str) -> frozenset[str]:
    """Those of a language other than English; none if it has no list."""
    return frozenset(
        word.casefold() for word in stopwordsiso.stopwords(language) if not word.isdigit()
    )


@cache
def spellings() -> Mapping[str, str]:
    """The standard spelling of each ill-formed word."""
    return {wrong: right for right, *wrongs in _lines("spellings.txt") for wrong in wrongs}


def _lines(name: str) -> list[list[str]]:
    text = (files("summarizer.text") / "wordlists" / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
