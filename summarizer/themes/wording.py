"""Write a series of stems as people wrote it, unless that would not read as a name."""

import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from summarizer.text import chunks, plain_case
from summarizer.themes.phrases import Located, locate

LONGEST_WORD = 30
START = 5
"""So many letters stand for a word, as "galax" does for both "Galaxy" and "#GalaxyNote7"."""
ALIKE_SPELLING = 0.8
"""That of "woman" and "women"."""
PARTICLES = frozenset(["on", "off", "out", "up"])
"""The stop words that may start or end a name in lower case: "on hold", "hung up"."""
LINKS = frozenset(["of", "the", "for", "to", "and", "on"])
"""The English stop words that may stand inside one: "Hour of Code", "right to life"."""

_WORD_END = re.compile(r"[!-/:-@_]|(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])")
_CUT = re.compile(r"…|\.\.\.(?= http|$)|-\w")
"""What follows a word that was cut short, or that is only the start of one: "anti-"."""
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_SCRAP = re.compile(r"[a-zà-ÿа-я]{2}|\D")
"""So short a word is a unit, shorthand or part of a word: "km", "yg", "使"."""


class Example(NamedTuple):
    text: str
    language: str


def spelling(stems: tuple[int, ...], examples: list[Example]) -> str | None:
    """How some texts most often write these words, unless most of them do not have a name there."""
    found = [each for example in examples if (each := _written(stems, *example))]
    if 2 * len(found) <= len(examples):
        return None
    votes: dict[str, float] = defaultdict(float)
    for written, vote in found:
        votes[written] += vote
    return max(votes, key=votes.__getitem__)


def spaced(text: str) -> str:
    """A text in lower case with a space after each word, even one inside a hashtag or a name."""
    return plain_case(_WORD_END.sub(" ", " ".join(chunks(text)))) + " "


def is_everywhere(phrase: str, language: str, texts: list[str]) -> bool:
    """Whether most of some `spaced` texts have one of the phrase's content words."""
    words = [plain_case(word.written) for word, _, _ in locate(phrase, language) if word.is_content]
    starts = [f"{word} "[:START] for word in words]
    return any(2 * sum([start in text for text in texts]) > len(texts) for start in starts)


def share_a_word(one: str, other: str) -> bool:
    """Even one that is spelt a little differently, or run together with others as in a hashtag."""
    pairs = product(*(map(bare, phrase.split()) for phrase in (one, other)))
    is_alike = any(SequenceMatcher(a=a, b=b).ratio() >= ALIKE_SPELLING for a, b in pairs)
    return is_alike or bare(one) in bare(other) or bare(other) in bare(one)


@lru_cache(maxsize=2**10)
def bare(written: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", plain_case(written))))


def _written(stems: tuple[int, ...], text: str, language: str) -> tuple[str, float] | None:
    """The words as one text has them, and how much that says of their usual spelling."""
    words = locate(text, language)
    found = tuple(each.word.stem for each in words)
    for start, stem in enumerate(found):
        if stem == stems[0] and found[start : start + len(stems)] == stems:
            run = words[start : start + len(stems)]
            if _is_unbroken(run, text) and _is_name(run, language):
                written = _POSSESSIVE.sub("", text[run[0].start : run[-1].end])
                return written, _vote(written, text[: run[0].start], words)
    return None


def _vote(written: str, before: str, words: list[Located]) -> float:
    """Capitals tell little at a sentence's start, in a headline or where there are none at all."""
    if written.endswith("ly"):  # "Terrible" is more of a name than "terribly".
        return 0.1
    lower = sum(each.word.written.islower() for each in words)
    is_prose = len(words) / 2 < lower < len(words)
    if is_prose and written[0] != "#" and (written.islower() or before.rstrip()[-1:].isalpha()):
        return 1
    return 0.3 if written.islower() and written[0] != "#" else 0.2


def _is_unbroken(run: list[Located], text: str) -> bool:
    gaps = {text[one.end : other.start] for one, other in pairwise(run)}
    has_tag = len(run) > 1 and any(each.word.kind == "hashtag" for each in run)
    return gaps <= {"", " ", "-"} and not has_tag and not _CUT.match(text, run[-1].end)


def _is_name(run: list[Located], language: str) -> bool:
    words = [each.word for each in run]
    first, last = words[0].written, words[-1].written
    if first[0].isdigit() or max(len(word.written) for word in words) > LONGEST_WORD:
        return False
    if last[0].isdigit():  # "Article 50" and "iPhone 6", but not "least 77".
        return len(words) == 2 and not first.islower()
    for word in words[0], words[-1]:
        is_proper = (
            word is words[-1] and word.written.istitle() and first.istitle()
        )  # "Theresa May"
        if word.written not in PARTICLES and (
            _SCRAP.fullmatch(word.written) or not (word.is_content or is_proper)
        ):
            return False
    inner = [word.written.lower() for word in words[1:-1] if not word.is_content]
    return language not in ("", "en") or (LINKS.issuperset(inner) and inner[:1] != ["the"])
