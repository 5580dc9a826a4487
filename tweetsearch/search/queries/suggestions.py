"""Why a query may match nothing, and what to try instead."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache

from django.db.models.fields.json import KeyTextTransform
from lark import Token

from tweetsearch.corpus.finding.conditions import And, Compare, Condition
from tweetsearch.corpus.indexing.tokens import value_key
from tweetsearch.corpus.records import column_key
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.queries.operators import (
    COLUMN,
    OPERATORS,
    SYNONYMS,
    column_term,
    name_and_value,
)
from tweetsearch.search.queries.query import QueryError, as_on_cards, parse, renamed, terms
from tweetsearch.search.searches import Search

MAX_TRIED = 8
MAX_VALUES = 200
OTHER_SITES = {
    "after": "since",
    "author": "from",
    "before": "until",
    "domain": "url",
    "language": "lang",
    "site": "url",
    "user": "from",
}
SWAPPED = {"since:": "until", "until:": "since"}


def hints(query: str) -> list[str]:
    """Sentences about what looks like a slip in a valid query. This asks no database."""
    found = [
        f"“{term.partition(':')[0]}:” is not an operator, so “{term}” was searched for as words. "
        f"Did you mean {name}:?"
        for term in terms(query)
        if (name := _meant(term))
    ]
    found += [
        f"“{term}”: * is no wildcard in an operator’s value."
        for term in terms(query)
        if term.type == "OPERATOR" and re.search(r"\w\*|\*\w", term)
    ]
    if _ends_before_it_starts(parse(query)):
        found.append("since: is not earlier than until:, so no time lies between them.")
    return found


def looser_queries(search: Search) -> list[str]:
    """Queries near this one that do have matches."""
    candidates = dict.fromkeys([*_by_kept_values(search), *_candidates(search.query.split())])
    tried = [query for query in candidates if query != search.query][:MAX_TRIED]
    return [query for query in tried if _has_matches(replace(search, query=query))]


def _meant(term: Token) -> str | None:
    """The operator that a word such as `form:ann` is a slip for."""
    name, colon, value = term.lower().partition(":")
    if term.type != "WORD" or not colon or not value or value.startswith("//"):
        return None
    names = [*OPERATORS, *SYNONYMS]
    reordered = [each for each in names if sorted(each) == sorted(name)]
    near = reordered or get_close_matches(name, names, 1, cutoff=0.74)
    return OTHER_SITES.get(name) or next(iter(near), None)


def _ends_before_it_starts(condition: Condition) -> bool:
    parts = condition.parts if isinstance(condition, And) else ()
    limits = [(part.lookup, part.value) for part in parts if isinstance(part, Compare)]
    starts = [value for lookup, value in limits if lookup == "created_at__gte"]
    ends = [value for lookup, value in limits if lookup == "created_at__lt"]
    return any(start >= end for start in starts for end in ends)


def _by_kept_values(search: Search) -> Iterator[str]:
    """`col.airline:"Virgin America"` for `airline:virgin`: with its `col.`, and a whole value."""
    query, columns = search.query, kept_columns(search.collections)
    values = cache(lambda key: _values(search, columns[key]))
    for term in terms(query):
        name, typed = name_and_value(term)
        key, typed = column_key(name.removeprefix(COLUMN)), value_key(typed.strip("*"))
        if typed and key in columns and name not in OPERATORS:
            near = sorted((each for each in values(key) if typed in each), key=len)
            for each in near[:2] or get_close_matches(typed, values(key), 1):
                better = column_term(key, values(key)[each])
                yield query[: term.start_pos] + better + query[term.end_pos :]


def _values(search: Search, column: str) -> dict[str, str]:
    """Some of a kept column's values in the collections searched, by their `value_key`."""
    having = replace(search, query=f"{COLUMN}{column_key(column)}:*").tweets()
    found = having.values_list(KeyTextTransform(column, "extra"), flat=True).distinct()
    return {value_key(value): value for value in found[:MAX_VALUES] if value}


def _candidates(words: list[str]) -> Iterator[str]:
    query = " ".join(words)
    yield renamed(query, _meant)
    yield as_on_cards(query)
    if _ends_before_it_starts(parse(query)):
        yield renamed(query, lambda term: SWAPPED.get(term[:6].lower()))
    if query.startswith("@"):
        yield f"from:{query[1:]}"
    yield query.replace('"', "").replace("#", "")
    if query[-1:].isalpha():
        yield f"{query}*"
    if len(words) > 1 and not any(mark in query for mark in '"()'):
        yield from (" ".join(words[:place] + words[place + 1 :]) for place in range(len(words)))


def _has_matches(search: Search) -> bool:
    try:
        return bool(search.query) and search.tweets().exists()
    except QueryError:
        return False
