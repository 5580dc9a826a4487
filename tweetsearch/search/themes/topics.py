"""Queries worth trying in a collection, taken from the labels of its themes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from tweetsearch.corpus.finding.conditions import Condition
from tweetsearch.corpus.models import Collection
from tweetsearch.search.computing import computed
from tweetsearch.search.matching import themed
from tweetsearch.search.queries.query import QueryError
from tweetsearch.search.searches import Search

USUAL_COUNT = 20
MIN_TWEETS, MIN_SHARE = 3, 0.001
WORD = re.compile(r"[#@$]?\w[^\s\"():*]*")


def topics(collection: Collection, count: int = USUAL_COUNT, *, patient: bool = True) -> list[str]:
    """At most so many plain queries, those of the largest themes first."""
    return _topics(Search("", [collection], patient=patient), count)


@computed
def _topics(everything: Search, count: int) -> list[str]:
    found: dict[Condition, str] = {}
    for phrase in _phrases(everything, count):
        search = replace(everything, query=" ".join(WORD.findall(phrase)))
        if _has_enough(search):
            found.setdefault(search.condition, search.query)
        if len(found) == count:
            break
    return list(found.values())


def _phrases(everything: Search, count: int) -> Iterator[str]:
    """Those of the themes' labels; for a long list, also those of each theme's own themes."""
    found = themed(everything)
    yield from _interleaved([theme.label.split(", ") for theme in found.themes])
    if count > USUAL_COUNT:
        names = map(found.name, range(len(found.themes)))
        inner = (themed(replace(everything, within=everything.steps_to(name))) for name in names)
        labels = [[theme.label.split(", ") for theme in each.themes] for each in inner]
        yield from _interleaved([list(_interleaved(phrases)) for phrases in labels])


def _interleaved(lists: list[list[str]]) -> Iterator[str]:
    """The first of each list, then the second of each, and so on."""
    return (phrase for phrases in zip_longest(*lists) for phrase in phrases if phrase)


def _has_enough(search: Search) -> bool:
    least = max(MIN_TWEETS, int(MIN_SHARE * search.collections[0].size))
    try:
        return bool(search.query) and search.tweets()[least - 1 :].exists()
    except QueryError:
        return False
