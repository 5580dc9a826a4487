"""Read a pile's claims, and join the wordings of one quantity: "killed", "dead" and "muertos"."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from statistics import median, mode
from typing import NamedTuple

import numpy as np
import Stemmer

from summarizer.story.claims import WORD, Claim, Form
from summarizer.text.meaning import embed_words

SYNONYM = 0.55
"""The least cosine of synonyms: "hurt" and "injured" have .61, "damaged" and "destroyed" .51."""
MOST_QUANTITIES, MOST_WORDINGS = 40, 1000
"""These bound the work. The most used wordings are kept."""

_STEMMER = Stemmer.Stemmer("english", 0)


@dataclass(eq=False)
class Source:
    """A text with a claim, and the distinct tweets that have it."""

    text: str
    language: str
    time: float
    """When it was first seen; infinite if that is unknown."""
    rows: list[int]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.text.lower().replace("’", "'").replace("'s", "")))


class Mention(NamedTuple):
    time: float
    order: int
    """So that mentions sort by the time of their text, and then by their place in it."""
    claim: Claim
    source: Source


class Quantity:
    """Mentions of one quantity, though perhaps of several events."""

    def __init__(self, mentions: list[Mention], alike: Mapping[str, Set[str]]) -> None:
        """`mentions` have one wording, and `alike` has the synonyms of its words."""
        self.mentions, self.first = mentions, mentions[0].claim
        self.meanings = [alike[word] for word in self.first.words]
        self.words = set[str]().union(*self.meanings)
        self.languages = {usual_language(mentions)}
        self.given = {item.source: item.claim.value for item in mentions}
        self.values, self.median = set(self.given.values()), median(self.given.values())

    def add(self, other: "Quantity") -> None:
        self.mentions += other.mentions
        self.languages |= other.languages
        self.given |= other.given
        self.values |= other.values

    def evidence(self, other: "Quantity") -> float:
        """Above 0 if a less used wording is of this quantity, and more the likelier that is."""
        is_related = not self.words.isdisjoint(other.first.words)
        is_apart = not is_related and self.values.isdisjoint(other.values)
        if is_apart or self.first.unit != other.first.unit:
            return 0
        shared = [value for value in other.given.values() if value in self.values]
        overlap = len(shared) / len(other.given)
        if is_related:
            is_same = overlap >= 1 / 2 or self._means(other)
        else:
            is_same = overlap >= 1 / 3 and self._is_no_chance(shared, other)
        # "4 dead, 63 hurt" shows two wordings to be two quantities.
        beside = (self.given.get(source, value) != value for source, value in other.given.items())
        return overlap + is_related if is_same and sum(beside) <= len(other.given) / 5 else 0

    def _means(self, other: "Quantity") -> bool:
        """Whether they are synonyms, or one adds to a state and yet their values are of a size."""
        fewer, more = sorted((self, other), key=lambda each: len(each.meanings))
        if not all(word & more.words for word in fewer.meanings):
            return False
        is_near = fewer.first.form is not Form.NOUN and ratio(self.median, other.median) < 10
        return is_near or len(fewer.meanings) == len(more.meanings)

    def _is_no_chance(self, shared: list[float], other: "Quantity") -> bool:
        """Whether unrelated words would hardly share these values, as they may 4 or 50."""
        is_translation = other.languages.isdisjoint(self.languages) and max(shared) > 4
        is_precise = any(v % 1 or v > 1000 or (v > 100 and v % 100) for v in shared)
        is_varied = sum(1 + (value > 4) for value in set(shared)) >= 5
        return len(shared) > 1 and (is_translation or is_precise or is_varied)


def quantities(mentions: Iterable[Mention]) -> list[list[Mention]]:
    """The mentions of each quantity, earliest first, and one for each text."""
    by_wording = defaultdict(list)
    for item in mentions:
        by_wording[item.claim.words, item.claim.unit].append(item)
    groups = sorted(by_wording.values(), key=len, reverse=True)[:MOST_WORDINGS]
    alike = synonyms({word for group in groups for word in group[0].claim.words})
    found: list[Quantity] = []
    for new in (Quantity(group, alike) for group in groups):
        if any(evidence := [old.evidence(new) for old in found]):
            found[evidence.index(max(evidence))].add(new)
        elif len(found) < MOST_QUANTITIES:
            found.append(new)
    return [_likely(sorted(quantity.mentions)) for quantity in found]


def _likely(mentions: list[Mention]) -> list[Mention]:
    """Without doubtful claims that do not carry on from the others, or texts with two values."""
    sure = [item.claim.value for item in mentions if item.claim.form is not Form.DOUBTFUL]
    low, high = (median(sure), 3 * max(sure)) if sure else (1, 0)
    given: dict[Source, dict[float, Mention]] = defaultdict(dict)
    for item in mentions:
        if item.claim.form is not Form.DOUBTFUL or low <= item.claim.value <= high:
            given[item.source].setdefault(item.claim.value, item)
    return [item for own in given.values() if len(own) == 1 for item in own.values()]


def synonyms(vocabulary: Iterable[str]) -> dict[str, frozenset[str]]:
    """For each word, those of the vocabulary with its stem or its meaning, itself included."""
    words = np.array(sorted(vocabulary), dtype=object)
    vectors = embed_words(word.split()[-1] for word in words)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)
    stems = np.unique(_STEMMER.stemWords(words.tolist()), return_inverse=True)[1]
    is_alike = (vectors @ vectors.T >= SYNONYM) | (stems[:, None] == stems)
    return {word: frozenset(words[row]) for word, row in zip(words, is_alike, strict=True)}


def usual_language(mentions: list[Mention]) -> str:
    return mode(item.source.language for item in mentions)


def ratio(one: float, other: float) -> float:
    """The larger of two values against the smaller."""
    low, high = sorted((one, other))
    return high / low if low else math.inf if high else 1
