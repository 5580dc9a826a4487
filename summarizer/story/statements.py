"""The claims of a pile's distinct tweets, with what is needed to compare them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from summarizer.story import grammar
from summarizer.story.claims import WORD, Wording, claims, find_names, prose

T = TypeVar("T")

SAMPLE = 2000
"""How many texts show which words are names."""
PROFILED = 60
"""How many statements show what a group of them is about."""


@dataclass(eq=False)
class Source:
    """A text with a number, and the distinct tweets that have it."""

    text: str
    rows: list[int]
    time: float
    """When it was first seen; infinite if that is unknown."""

    @cached_property
    def words(self) -> frozenset[str]:
        return _words(self.text)

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset(filter(grammar.is_content, self.words))

    @property
    def is_personal(self) -> bool:
        return self.text.startswith("@") or not grammar.FIRST_PERSON.isdisjoint(self.words)


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    source: Source
    value: int | float
    wording: Wording
    order: int
    """By the time of its text, and then by its place in that."""


class Names:
    """The names in a sample of a pile's texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.all = find_names(texts)
        self._texts = len(texts)
        self._places: dict[str, set[int]] = {name: set() for name in self.all}
        for place, text in enumerate(texts):
            for name in _words(text) & self.all:
                self._places[name].add(place)

    def is_specific(self, name: str) -> bool:
        """False for a name that is all over the pile, and so tells no tweets apart."""
        return len(self._places[name]) < self._texts / 3

    def go_together(self, name: str, other: str) -> bool:
        """Whether tweets often give both, as they do a town and its district."""
        fewer, more = sorted((self._places[name], self._places[other]), key=len)
        return len(fewer & more) > len(fewer) / 3


def read(
    rows: Sequence[int], texts: Sequence[str], times: Sequence[float], names: Names | None = None
) -> tuple[list[Statement], Names]:
    """The statements of some tweets, which come earliest first, and the names in their texts."""
    own = list(map(prose, texts))
    names = names or Names(spread(list(dict.fromkeys(own)), SAMPLE))
    sources: dict[str, Source] = {}
    statements: list[Statement] = []
    for row, text, time in zip(rows, own, times, strict=True):
        if text in sources:
            sources[text].rows.append(row)
        elif found := claims(text, names.all):
            sources[text] = source = Source(text, [row], time)
            statements += [
                Statement(source, *claim, order)
                for order, claim in enumerate(found, len(statements))
            ]
    return statements, names


def _words(text: str) -> frozenset[str]:
    return frozenset(WORD.findall(text.lower().replace("’", "'").replace("'s", "")))


def profile(statements: Sequence[Statement]) -> dict[str, float]:
    """The share of the statements' texts that has each word."""
    sample = spread(statements, PROFILED)
    counts = Counter(word for statement in sample for word in sorted(statement.source.content))
    return {word: count / len(sample) for word, count in counts.most_common()}


def likeness(one: dict[str, float], other: dict[str, float]) -> float:
    """The cosine of two profiles."""
    product = sum(share * one.get(word, 0) for word, share in other.items())
    return product and product / math.hypot(*one.values()) / math.hypot(*other.values())


def ratio(one: float, other: float) -> float:
    """The larger of two values against the smaller."""
    low, high = sorted((one, other))
    return high / low if low else math.inf if high else 1


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many items, at even steps."""
    return items[:: 1 + (len(items) - 1) // most] if items else items
