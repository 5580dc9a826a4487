"""What to try when a query matches nothing."""

from collections.abc import Iterator
from dataclasses import replace

from tweetsearch.search.query import QueryError
from tweetsearch.search.searches import Search

MAX_TRIED = 8


def looser_queries(search: Search) -> list[str]:
    """Queries near this one that do have matches."""
    candidates = list(dict.fromkeys(_candidates(search.query.split())))[:MAX_TRIED]
    return [query for query in candidates if _has_matches(replace(search, query=query))]


def _candidates(terms: list[str]) -> Iterator[str]:
    query = " ".join(terms)
    if query.startswith("@"):
        yield f"from:{query[1:]}"
    yield query.replace("from:", "retweets_of:")  # A file may hold only the retweets.
    yield query.replace('"', "").replace("#", "")
    if query[-1:].isalpha():
        yield f"{query}*"
    if len(terms) > 1 and not any(mark in query for mark in '"()'):
        yield from (" ".join(terms[:place] + terms[place + 1 :]) for place in range(len(terms)))


def _has_matches(search: Search) -> bool:
    try:
        return bool(search.query) and search.tweets().exists()
    except QueryError:
        return False
