"""Join the wordings of one quantity: "killed", "dead" and "death toll"."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from statistics import median

import numpy as np
import Stemmer

from summarizer.story.statements import (
    PROFILED,
    Source,
    Statement,
    likeness,
    profile,
    ratio,
    spread,
)
from summarizer.text.meaning import embed_words

SYNONYM = 0.55
"""The least cosine of synonyms: "hurt" and "injured" have .61, "damaged" and "destroyed" .51."""
SAME_NEWS = 0.25
"""The least likeness of tweets whose unrelated wordings are joined for sharing one value."""
LEADERS = 40
"""Only this many of the most used wordings take others in."""
MOST_WORDINGS = 1000
FAR_APART = 2
"""Values given at one time, which differ by this factor, are of different quantities."""

_STEMMER = Stemmer.Stemmer("english", 0)


class Measure:
    """Statements of one quantity, though perhaps of several events."""

    def __init__(self, statements: list[Statement], meanings: Sequence[frozenset[str]]) -> None:
        self.unit = statements[0].wording.unit
        self.meanings = meanings
        """The synonyms of each word of its first wording."""
        self.words = set(statements[0].wording.words)
        self.statements = statements
        self.values = Counter(statement.value for statement in statements)
        self.given: dict[Source, float] = {item.source: item.value for item in statements}
        self._first = statements.copy()

    def take_in(self, other: "Measure") -> None:
        self.statements += other.statements
        self.values += other.values
        self.given |= other.given
        self.words |= other.words

    def evidence(self, other: "Measure") -> float:
        """Above 0 if a less used wording is of this quantity, and more the likelier that is."""
        if other.unit != self.unit:
            return 0
        shared = [value for value in other.values if value in self.values]
        is_related = any(not self.words.isdisjoint(words) for words in other.meanings)
        if not is_related and _is_chance(shared):
            shared = []
        overlap = sum(other.values[value] for value in shared) / len(other.statements)
        if overlap >= 1 / 2:
            is_same = is_related or likeness(self._profile, other._profile) >= SAME_NEWS / len(
                shared
            )
        else:
            is_same = is_related and self._means(other)
        return overlap + is_related if is_same and not self._is_beside(other) else 0

    @cached_property
    def _profile(self) -> dict[str, float]:
        return profile(self._first)

    def _means(self, other: "Measure") -> bool:
        """Whether the wordings are synonyms, or one adds a word and yet their values fit."""
        fewer, more = sorted((self.meanings, other.meanings), key=len)
        if not fewer or not all(any(word & rival for rival in more) for word in fewer):
            return False
        return len(fewer) == len(more) or self._fits(other)

    def _fits(self, other: "Measure") -> bool:
        """Whether the other's values are near those given at the same time."""
        times = [statement.source.time for statement in self._first]
        gaps = []
        for statement in spread(other.statements, PROFILED):
            if 0 < (place := bisect_left(times, statement.source.time)) < len(times):
                around = self._first[max(0, place - 4) : place + 4]
                gaps.append(min(ratio(statement.value, near.value) for near in around))
        return not gaps or median(gaps) < FAR_APART

    def _is_beside(self, other: "Measure") -> bool:
        """Whether tweets give both, with different values, as in "4 dead, 63 hurt"."""
        both = sum(
            self.given.get(item.source, item.value) != item.value for item in other.statements
        )
        return both > len(other.statements) / 5


def measures(statements: Iterable[Statement]) -> list[list[Statement]]:
    """The statements of each quantity, earliest first."""
    by_wording = defaultdict(list)
    for item in statements:
        # A sum of money with no word beside it is known only by its value.
        by_wording[item.wording, None if item.wording.words else item.value].append(item)
    groups = sorted(by_wording.values(), key=len, reverse=True)[:MOST_WORDINGS]
    alike = synonyms({word for group in groups for word in group[0].wording.words})
    leaders: list[Measure] = []
    for group in groups:
        measure = Measure(group, [alike[word] for word in group[0].wording.words])
        evidence = [leader.evidence(measure) for leader in leaders]
        if any(evidence):
            leaders[evidence.index(max(evidence))].take_in(measure)
        elif len(leaders) < LEADERS:
            leaders.append(measure)
    return [_first_of_each_text(leader.statements) for leader in leaders]


def _first_of_each_text(statements: list[Statement]) -> list[Statement]:
    """In "82 mph in a 30 mph zone" and "900 jobs, not 500 jobs", the first is the news."""
    firsts: dict[Source, Statement] = {}
    for statement in sorted(statements, key=lambda statement: statement.order):
        firsts.setdefault(statement.source, statement)
    return list(firsts.values())


def synonyms(vocabulary: Iterable[str]) -> dict[str, frozenset[str]]:
    """For each word, those of the vocabulary with its stem or its meaning, itself included."""
    words = np.array(sorted(vocabulary), dtype=object)
    vectors = embed_words(word.split()[-1] for word in words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    stems = np.unique(_STEMMER.stemWords(words.tolist()), return_inverse=True)[1]
    is_alike = (vectors @ vectors.T >= SYNONYM) | (stems[:, None] == stems)
    return {word: frozenset(words[row]) for word, row in zip(words, is_alike, strict=True)}


def _is_chance(values: Sequence[float]) -> bool:
    """Whether two quantities may well share these values by chance, as they may 4 or 50."""
    telling = [value for value in values if value not in range(21)]
    if len(values) >= 3:
        return len(telling) < len(values) / 3
    return not any(value > 1000 or value % 10 for value in telling)
