"""A search as a tree of conditions on a tweet, and its translation for the ORM."""

from __future__ import annotations

from dataclasses import dataclass

from django.db.models import Q

from tweetsearch.corpus.backends import backend


@dataclass(frozen=True)
class Phrase:
    """These index tokens, side by side. With `prefix`, the last one may go on."""

    tokens: tuple[str, ...]
    prefix: bool = False


@dataclass(frozen=True)
class Compare:
    """A column of the tweet, as an ORM lookup such as `retweets__gte`."""

    lookup: str
    value: object


@dataclass(frozen=True)
class Not:
    part: Condition


@dataclass(frozen=True)
class And:
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Or:
    parts: tuple[Condition, ...]


Condition = Phrase | Compare | Not | And | Or
EVERYTHING = And(())


def as_filter(condition: Condition) -> Q:
    """Translate a tree, asking the index once for each group of phrases."""
    if query := _index_query(condition):
        return backend().index_filter(query)
    match condition:
        case Compare(lookup, value):
            return Q((lookup, value))
        case Not(part):
            return ~as_filter(part)
        case And(parts) | Or(parts):
            phrases = tuple(part for part in parts if _index_query(part))
            groups = [type(condition)(phrases)] if phrases else []
            filters = [as_filter(part) for part in [*groups, *parts] if part not in phrases]
            return Q(*filters, _connector=Q.AND if isinstance(condition, And) else Q.OR)
    raise TypeError(condition)


def may_match_more_than(condition: Condition, limit: int) -> bool:
    """A quick test that asks only the index. False is certain."""
    parts = condition.parts if isinstance(condition, And) else (condition,)
    query = _index_query(And(tuple(filter(_index_query, parts))))
    return not query or backend().index_finds_more_than(query, limit)


def _index_query(condition: Condition) -> str | None:
    """The condition in the index's own syntax, if the index can answer it alone."""
    match condition:
        case Phrase(tokens, prefix):
            return backend().phrase(tokens, prefix)
        case And(parts) | Or(parts):
            queries = [query for part in parts if (query := _index_query(part))]
            if parts and len(queries) == len(parts):
                operator = backend().AND if isinstance(condition, And) else backend().OR
                return f"({operator.join(queries)})"
    return None
