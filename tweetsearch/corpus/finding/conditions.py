"""A search as a tree of conditions on a tweet, and the simplest tree that means the same."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Phrase:
    """These index tokens, side by side. With `prefix`, the last one may go on."""

    tokens: tuple[str, ...]
    prefix: bool = False


@dataclass(frozen=True)
class Compare:
    """A column of the tweet, as an ORM lookup such as `retweets__gte`."""

    lookup: str
    value: Any


@dataclass(frozen=True)
class OneOf:
    """A column of the tweet has one of these values."""

    column: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Retweeted:
    """The tweet, or the one that it retweets, has at least so many retweets."""

    times: int


@dataclass(frozen=True)
class InGroup:
    """The tweet has this label, or any, in a stored grouping. It needs `ids` to be a filter."""

    grouping: str
    label: str | None
    ids: list[int] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Not:
    part: Condition


@dataclass(frozen=True)
class And:
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Condition, ...]


Condition = Phrase | Compare | OneOf | Retweeted | InGroup | Not | And | Or
Connective = type[And] | type[Or]
EVERYTHING = And(())
_OTHER: dict[Connective, Connective] = {And: Or, Or: And}


def is_indexed(condition: Condition) -> bool:
    """Whether the search index can answer it alone. It can subtract, but not negate."""
    match condition:
        case And(parts):
            wanted = [part for part in parts if not isinstance(part, Not)]
            unwanted = [part.part for part in parts if isinstance(part, Not)]
            return bool(wanted) and all(map(is_indexed, wanted + unwanted))
        case Or(parts):
            return all(map(is_indexed, parts))
    return isinstance(condition, Phrase)


def with_groups(condition: Condition, change: Callable[[InGroup], InGroup]) -> Condition:
    """The same tree, with each `InGroup` changed."""
    match condition:
        case Not(part):
            return Not(with_groups(part, change))
        case And(parts) | Or(parts):
            return type(condition)(tuple(with_groups(part, change) for part in parts))
    return change(condition) if isinstance(condition, InGroup) else condition


def leaves(condition: Condition) -> list[Condition]:
    match condition:
        case Not(part):
            return leaves(part)
        case And(parts) | Or(parts):
            return [leaf for part in parts for leaf in leaves(part)]
    return [condition]


def written(condition: Condition, phrase: Callable[[Phrase], str], *signs: str) -> str:
    """An indexed condition in a database's syntax, given its signs for AND, OR and AND NOT."""
    both, either, without = signs
    match condition:
        case Phrase():
            return phrase(condition)
        case Or(parts):
            return f"({either.join(written(part, phrase, *signs) for part in parts)})"
        case And(parts):
            wanted = [written(part, phrase, *signs) for part in parts if not isinstance(part, Not)]
            unwanted = [written(p.part, phrase, *signs) for p in parts if isinstance(p, Not)]
            return f"({without.join([both.join(wanted), *unwanted])})"
    raise TypeError(condition)


def grouped(condition: And | Or) -> list[Condition]:
    """Its parts, with all that the index can answer at once put first, as one part."""
    kind = type(condition)
    indexed = [part for part in condition.parts if is_indexed(part)]
    if indexed and kind is And:
        indexed += [p for p in condition.parts if isinstance(p, Not) and is_indexed(p.part)]
    others = [part for part in condition.parts if part not in indexed]
    return [kind(tuple(indexed)), *others] if indexed else others


def lookups(condition: Condition) -> int:
    """How many times a database would go through its index, or through the tweets' texts."""
    match condition:
        case Retweeted() | Compare("text__icontains"):
            return 1
        case Not(part):
            return lookups(part)
        case And() | Or() if not is_indexed(condition):
            return sum(map(lookups, grouped(condition)))
    return int(is_indexed(condition))


def simplified(condition: Condition) -> Condition:
    """The same condition with fewer lookups: `(a lang:en) OR (b lang:en)` needs only one."""
    match condition:
        case Not(part):
            return _negated(simplified(part))
        case And(parts) | Or(parts):
            return _joined(type(condition), map(simplified, parts))
    return condition


def _negated(condition: Condition) -> Condition:
    return condition.part if isinstance(condition, Not) else Not(condition)


def _joined(kind: Connective, conditions: Iterable[Condition]) -> Condition:
    parts = list(dict.fromkeys(part for each in conditions for part in _parts(kind, each)))
    if len(negated := [part.part for part in parts if isinstance(part, Not)]) > 1:
        others = [part for part in parts if not isinstance(part, Not)]
        return _joined(kind, [*others, _negated(_joined(_OTHER[kind], negated))])
    if factored := _factored(kind, parts):
        return _joined(kind, factored)
    parts = _with_values_pooled(parts) if kind is Or else parts
    return parts[0] if len(parts) == 1 else kind(tuple(parts))


def _factored(kind: Connective, parts: list[Condition]) -> list[Condition] | None:
    """With what most of the parts share written once, if they share anything."""
    other = _OTHER[kind]
    factors = {part: _parts(other, part) for part in parts if not is_indexed(part)}
    counts = Counter(factor for found in factors.values() for factor in set(found))
    shared = [factor for found in factors.values() for factor in found if counts[factor] > 1]
    if not shared:
        return None
    common = max(shared, key=lambda factor: (counts[factor], not is_indexed(factor)))
    sharing = {part: found for part, found in factors.items() if common in found}
    if common not in sharing:  # Otherwise it absorbs the rest: `a OR (a b)` is `a`.
        rests = (_joined(other, (f for f in found if f != common)) for found in sharing.values())
        common = _joined(other, [common, _joined(kind, rests)])
    return [common, *(part for part in parts if part not in sharing)]


def _with_values_pooled(alternatives: list[Condition]) -> list[Condition]:
    values: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for part in alternatives:
        if isinstance(part, OneOf):
            values[part.column] += part.values
    others: list[Condition] = [part for part in alternatives if not isinstance(part, OneOf)]
    return others + [OneOf(column, found) for column, found in values.items()]


def _parts(kind: Connective, condition: Condition) -> tuple[Condition, ...]:
    return condition.parts if isinstance(condition, kind) else (condition,)
