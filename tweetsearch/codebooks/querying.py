"""Offer codebooks to the query language, as `code.name:value`."""

from collections import defaultdict
from functools import partial

import numpy as np

from tweetsearch.codebooks.coding import coded
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.models import Collection
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping
from tweetsearch.search.groupings.stored import StoredGrouping


def groupings(collections: list[Collection]) -> list[StoredGrouping]:
    """Several collections may each have a codebook of one name. A query asks all of them."""
    namesakes = defaultdict(list)
    for codebook in Codebook.objects.over(collections):
        namesakes[codebook.operator].append(codebook)
    return [
        StoredGrouping(name, list(_names(books).values()), _version(books), partial(_load, books))
        for name, books in namesakes.items()
    ]


def _names(codebooks: list[Codebook]) -> dict[str, str]:
    return {code.key: code.name for codebook in codebooks for code in codebook.codes}


def _version(codebooks: list[Codebook]) -> object:
    return [(each.pk, each.revision) for one in codebooks for each in (one, *one.parents())]


def _load(codebooks: list[Codebook], patient: bool) -> Grouping:
    names, ids, groups = _names(codebooks), [], []
    for codebook in codebooks:
        grouping = coded(codebook, patient=patient).grouping
        places = [*(list(names).index(code.key) for code in codebook.codes), REMAINDER]
        ids.append(grouping.ids)
        groups.append(np.array(places, np.int16)[grouping.group_of])
    order = np.concatenate(ids).argsort(kind="stable")
    return Grouping(np.concatenate(ids)[order], np.concatenate(groups)[order], [*names.values()])
