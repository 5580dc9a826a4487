"""Why a query may match nothing, and what to try instead."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from lark import Token

from tweetsearch.corpus.conditions import And, Compare, Condition
from tweetsearch.search.operators import OPERATORS, SYNONYMS
from tweetsearch.search.query import QueryError, as_on_cards, parse, renamed, terms
from tweetsearch.search.searches import Search

MAX_TRIED = 8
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
    if _ends_before_it_starts(parse(query)):
        found.append("since: is not earlier than until:, so no time lies between them.")
    return found


def looser_queries(search: Search) -> list[str]:
    """Queries near this one that do have matches."""
    candidates = dict.fromkeys(_candidates(search.query.split()))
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
