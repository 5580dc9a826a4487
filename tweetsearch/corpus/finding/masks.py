"""Which tweets of a pile meet a condition, from its arrays and the index: no text is read."""

from collections.abc import Callable
from functools import cache

import numpy as np

from summarizer.arrays import Bools
from tweetsearch.corpus.finding.conditions import And, Condition, Not, OneOf, Or
from tweetsearch.corpus.finding.filters import as_filter, indexed_part
from tweetsearch.corpus.finding.piles import Pile, raw_rows
from tweetsearch.corpus.models import Account, Tweet


def matcher(pile: Pile, met: Condition) -> Callable[[Condition], Bools]:
    """`met` holds for the whole pile. It keeps the index from listing tweets outside it."""
    scope = indexed_part(met)

    @cache
    def mask(condition: Condition) -> Bools:
        match condition:
            case Not(part):
                return ~mask(part)
            case And(parts) | Or(parts):
                join = np.logical_and if isinstance(condition, And) else np.logical_or
                return np.asarray(join.reduce([mask(part) for part in parts]))
            case OneOf("language", codes):
                return np.isin(pile.languages, codes)
            case OneOf("author", names):
                return np.isin(pile.authors, [*Account.objects.named(names).values_list("pk")])
        found = Tweet.objects.filter(as_filter(And((scope, condition))))
        return np.isin(pile.match_ids, [pk for (pk,) in raw_rows(found, "pk")])

    return mask
