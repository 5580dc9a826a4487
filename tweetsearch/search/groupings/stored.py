"""Groupings that apps above this one keep, such as codebooks, and the query terms for them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tweetsearch.corpus.finding.conditions import Condition, InGroup, leaves, with_groups
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import column_key
from tweetsearch.search.groupings.grouping import Grouping
from tweetsearch.search.queries.operators import label_key


@dataclass(frozen=True)
class StoredGrouping:
    name: str
    """Of its operator and its column in exports, such as `code.tone`."""
    labels: Sequence[str]
    version: object
    """Its `repr` changes whenever a tweet's group does."""
    load: Callable[[bool], Grouping]
    """It takes `Search.patient`, and without it may raise `Pending`."""


_sources: list[Callable[[list[Collection]], Iterable[StoredGrouping]]] = []
register = _sources.append
"""An app calls this when it is ready, with what lists its groupings of some collections."""


def stored_groupings(collections: list[Collection]) -> dict[str, StoredGrouping]:
    return {column_key(each.name): each for source in _sources for each in source(collections)}


def check(condition: Condition, collections: list[Collection]) -> None:
    """Raise `ValueError` if the condition names a grouping or a label that there is not."""
    for group in _groups_in(condition):
        known = stored_groupings(collections)
        if not (found := known.get(group.grouping)):
            others = f" There are: {', '.join(known)}." if known else ""
            raise ValueError(f"“{group.grouping}”: these tweets have no such codebook.{others}")
        if group.label not in (None, *map(label_key, found.labels)):
            labels = ", ".join(found.labels)
            raise ValueError(f"“{group.grouping}” has no code “{group.label}”. It has: {labels}.")


def versions(condition: Condition, collections: list[Collection]) -> list[object]:
    """What the condition's matches depend on, besides the collections."""
    found = (stored_groupings(collections).get(group.grouping) for group in _groups_in(condition))
    return [each and (each.version, each.labels) for each in found]


def resolved(condition: Condition, collections: list[Collection], patient: bool) -> Condition:
    """With the ids in each group. One that was deleted a moment ago has none."""

    def with_ids(group: InGroup) -> InGroup:
        if not (found := stored_groupings(collections).get(group.grouping)):
            return replace(group, ids=[])
        grouping = found.load(patient)
        keys = enumerate(map(label_key, grouping.labels))
        wanted = [index for index, key in keys if group.label in (None, key)]
        return replace(group, ids=grouping.ids[np.isin(grouping.group_of, wanted)].tolist())

    return with_groups(condition, with_ids)


def _groups_in(condition: Condition) -> list[InGroup]:
    return [leaf for leaf in leaves(condition) if isinstance(leaf, InGroup)]
