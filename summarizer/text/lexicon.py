"""The word lists. Each is read on first use, so that importing the library stays quick."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from unicodedata import normalize

import stopwordsiso
from spellchecker import SpellChecker

from summarizer.text.letters import fold_letters


@cache
def dictionary() -> Mapping[str, int]:
    """English words in lower case, with how common each is."""
    return SpellChecker(language="en").word_frequency.dictionary


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for line in _lines("stopwords.txt") for word in line)


@cache
def stop_words_of(language: str) -> frozenset[str]:
    """The function words of a language other than English, in `plain_case`.

    Stopwords ISO also lists words such as "war" and "work". So it serves only for the languages
    that have no list here, and only with its shortest words.
    """
    lines = _lines("stopwords-other.txt")
    own = [word for code, *words in lines if code == language for word in words]
    listed = own or (w for w in stopwordsiso.stopwords(language) if len(w) <= 3 and not w.isdigit())
    return frozenset(fold_letters(normalize("NFKC", word)) for word in listed)


@cache
def language_names() -> Mapping[str, str]:
    """The English name for each language's code."""
    return {code: " ".join(name) for code, *name in _lines("languages.txt")}


@cache
def spellings() -> Mapping[str, str]:
    """The standard spelling of each ill-formed word."""
    return {wrong: right for right, *wrongs in _lines("spellings.txt") for wrong in wrongs}


def _lines(name: str) -> list[list[str]]:
    text = (files("summarizer.text") / "wordlists" / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
