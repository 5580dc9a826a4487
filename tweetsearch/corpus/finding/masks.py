"""Which tweets of a pile meet some conditions, from its arrays and the index: no text is read."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import Value

from summarizer.arrays import Bools
from tweetsearch.corpus.finding.conditions import And, Condition, Not, OneOf, Or, leaves
from tweetsearch.corpus.finding.filters import as_filter, indexed_part
from tweetsearch.corpus.finding.piles import Keys, Pile, fetched
from tweetsearch.corpus.models import Account, Tweet

MAX_UNION = 400  # SQLite allows 500.


def masks(pile: Pile, met: Condition, conditions: list[Condition]) -> Iterable[Bools]:
    """`met` holds for the whole pile. It keeps the index from listing the tweets outside it."""
    keys = _keys(list({leaf for each in conditions for leaf in leaves(each)}), indexed_part(met))

    def mask(condition: Condition) -> Bools:
        match condition:
            case Not(part):
                return ~mask(part)
            case And(parts) | Or(parts):
                join = np.logical_and if isinstance(condition, And) else np.logical_or
                return np.asarray(join.reduce([mask(part) for part in parts]))
            case OneOf("language", codes):
                return np.isin(pile.languages, codes)
            case OneOf("author"):
                return np.isin(pile.authors, keys[condition])
        return np.isin(pile.match_ids, keys[condition])

    return map(mask, conditions)


def _keys(wanted: list[Condition], scope: Condition) -> dict[Condition, Keys]:
    """The primary keys of each condition's tweets, or of the accounts that it names."""
    queries: list[Any] = []
    for place, leaf in enumerate(wanted):
        match leaf:
            case OneOf("language"):
                continue
            case OneOf("author", names):
                found: Any = Account.objects.named(names)
            case _:
                found = Tweet.objects.filter(as_filter(And((scope, leaf))))
        queries.append(found.values_list(Value(place), "pk"))
    rows = []
    for start in range(0, len(queries), MAX_UNION):
        rows += fetched(queries[start].union(*queries[start + 1 : start + MAX_UNION], all=True))
    places, keys = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 2).T
    return {leaf: keys[places == place] for place, leaf in enumerate(wanted)}
