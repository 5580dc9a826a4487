"""Name groups of tweets, each by the words that tell it from the others."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from summarizer.text.meaning import embed_words
from summarizer.themes.wording import Phrase, phrases

CANDIDATES = 60
WHOLE = 0.7
"""A phrase is a mere part of a longer one that has this share of its uses."""
EVERYWHERE = 0.35
"""A word that this share of the usual group uses is what the pile is about, like the query."""
GENERAL = 0.07
"""What those words are worth. They name general talk, in which no other is common."""
WEIGHTY = 14
"""The length of the vector of a word that says much. "Need" and "great" have half of it."""
PAIR = 2.5
"""A phrase with two telling words says more than a word does, and may be this much rarer."""
SECOND = 1 / 4
"""A label gains a second phrase that is worth this share of its first."""
MOST_WORDS = 5
LOOSE_END = re.compile(r"^[a-zà-ÿа-я]{1,2}(?: |$)| [a-zà-ÿа-я]{1,2}$")
"""So short a word is a unit, shorthand or another language's stop word: "km", "yg", "di"."""


class Example(NamedTuple):
    text: str
    language: str = ""
    weight: float = 1


class _Candidate(NamedTuple):
    worth: float
    phrase: Phrase
    written: str

    def repeats(self, other: "_Candidate") -> bool:
        """Whether it has no word that the other lacks, even run together as a hashtag."""
        return set(self.phrase) <= set(other.phrase) or _bare(self.written) in _bare(other.written)


def label_groups(
    groups: Sequence[Sequence[Example]], sizes: Sequence[float], query: str = ""
) -> list[str]:
    """A label for each group, given some of its tweets and how many it has.

    A label is one or two phrases as people wrote them. Earlier groups choose first.
    """
    usages = [_Usage(examples, size) for examples, size in zip(groups, sizes, strict=True)]
    asked, subject = _Subject(query, []), _Subject(query, usages)
    taken: list[_Candidate] = []
    labels: list[str] = []
    for usage in usages:
        others = [other for other in usages if other is not usage]
        candidates = _candidates(usage, others, asked, subject)
        chosen = _choose(new for new in candidates if not _is_taken(new, taken))
        taken += chosen
        label = ", ".join(candidate.written for candidate in chosen) or usage.opening()
        labels.append(f"{label} ({len(labels) + 1})" if label in labels else label)
    return labels


class _Usage:
    """The phrases that one group uses."""

    def __init__(self, examples: Sequence[Example], size: float) -> None:
        self.examples, self.size = examples, size
        self.shares: dict[Phrase, float] = defaultdict(float)
        """The share of the group that uses each."""
        self._spellings: dict[Phrase, list[str]] = defaultdict(list)
        total = sum(example.weight for example in examples)
        for example in examples:
            share = float(example.weight / total)
            for phrase, written in phrases(example.text, example.language).items():
                self.shares[phrase] += share
                self._spellings[phrase].append(written)

    def commonest(self) -> list[Phrase]:
        """Less those with a loose end, and those that are mere parts of others."""
        common = sorted(self.shares, key=self.shares.__getitem__, reverse=True)[: 3 * CANDIDATES]
        common = [phrase for phrase in common if not LOOSE_END.search(self.spelling(phrase))]
        parts = {
            part
            for longer in common
            for part in (longer[1:], longer[:-1])
            if part and self.shares[longer] >= WHOLE * self.shares[part]
        }
        return [phrase for phrase in common if phrase not in parts][:CANDIDATES]

    def users(self, phrase: Phrase) -> int:
        return len(self._spellings[phrase])

    def spelling(self, phrase: Phrase) -> str:
        """The commonest. Headlines capitalize any word, so lower case counts double."""
        counts = Counter(self._spellings[phrase])
        return max(counts, key=lambda written: counts[written] * (1 + written.islower()))

    def opening(self) -> str:
        """For a group with no phrase of its own."""
        words = self.examples[0].text.split() if self.examples else []
        return " ".join(words[:MOST_WORDS])[:40] or "…"


class _Subject:
    """The query's words and those that every group uses, which tell a reader nothing new."""

    def __init__(self, query: str, usages: list[_Usage]) -> None:
        self.words = {phrase: word for phrase, word in phrases(query).items() if len(phrase) == 1}
        frequent = [
            (phrase, usage)
            for usage in usages
            for phrase, share in usage.shares.items()
            if share >= EVERYWHERE and len(phrase) == 1
        ]
        users = Counter(phrase for phrase, _ in frequent)
        for phrase, usage in frequent:
            if users[phrase] > max(2, len(usages) / 2):
                self.words[phrase] = usage.spelling(phrase)
        spelt = sorted(map(_bare, self.words.values()), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, spelt)))

    def news_in(self, phrase: Phrase, written: str) -> int:
        """How many of a phrase's words are not the subject. A number alone is no news."""
        if not any(map(str.isalpha, self._pattern.sub("", _bare(written)))):
            return 0
        return sum((stem,) not in self.words for stem in phrase)


def _candidates(
    usage: _Usage, others: list[_Usage], asked: _Subject, subject: _Subject
) -> list[_Candidate]:
    """Best first. A phrase is worth more the more of the group uses it, and the less of others."""
    found = [(phrase, usage.spelling(phrase)) for phrase in usage.commonest()]
    rest = sum(other.size for other in others) or 1
    stems = {stem: None for phrase, _ in found for stem in phrase}
    vectors = embed_words(usage.spelling((stem,)) for stem in stems)
    weights = dict(zip(stems, np.linalg.norm(vectors, axis=1).tolist(), strict=True))

    def worth(phrase: Phrase, news: int) -> float:
        inside = usage.shares[phrase]
        if not news:
            return GENERAL * inside
        outside = sum([other.size * other.shares.get(phrase, 0) for other in others]) / rest
        # What few texts use is hardly evidence, unless they are much of the group.
        evidence = inside * max(inside, 1 - 4 / (3 + usage.users(phrase)))
        distinction = (inside / (inside + outside)) ** 3
        weight: float = min(1, max(map(weights.__getitem__, phrase)) / WEIGHTY) ** 2
        return evidence * distinction * weight * (PAIR if news > 1 else 1)

    candidates = [
        _Candidate(worth(phrase, subject.news_in(phrase, written)), phrase, written)
        for phrase, written in found
        if asked.news_in(phrase, written)
    ]
    return sorted(candidates, reverse=True)


def _is_taken(new: _Candidate, taken: list[_Candidate]) -> bool:
    return any(new.repeats(old) or (len(old.phrase) > 1 and old.repeats(new)) for old in taken)


def _choose(best_first: Iterator[_Candidate]) -> list[_Candidate]:
    if not (first := next(best_first, None)):
        return []
    for second in takewhile(lambda second: second.worth >= SECOND * first.worth, best_first):
        words = first.phrase + second.phrase
        repeats = len(set(words)) < len(words) or second.repeats(first) or first.repeats(second)
        if len(words) <= MOST_WORDS and not repeats:
            return [first, second]
    return [first]


@lru_cache(maxsize=2**12)
def _bare(written: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", written).casefold()))
