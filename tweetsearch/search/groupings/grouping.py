"""A division of tweets into groups: by pick, by theme, by phase, or by anything else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.finding.piles import Keys, Pile
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record

REMAINDER = -1
"""The group of the tweets that are in no other."""


@dataclass(frozen=True)
class Grouping:
    ids: Keys
    """In rising order."""
    group_of: NDArray[np.int16]
    """For each of `ids`, an index in `labels`, or `REMAINDER`."""
    labels: Sequence[str]

    @classmethod
    def of_sources(cls, pile: Pile, group_of: NDArray[Any], labels: Sequence[str]) -> Self:
        """Each match is in the group of its source."""
        return cls(pile.match_ids, group_of.astype(np.int16)[pile.source_of], labels)

    @property
    def sizes(self) -> list[int]:
        """The last is the remainder's."""
        length = len(self.labels) + 1
        sizes: list[int] = np.bincount(self.group_of % length, minlength=length).tolist()
        return sizes

    def tweets(self, group: int) -> TweetQuerySet:
        return Tweet.objects.with_ids(self.ids[self.group_of == group].tolist())

    def among(self, ids: ArrayLike) -> Self:
        """The same groups, of other tweets. Those that this grouping lacks are in the remainder."""
        ids = np.asarray(ids, np.int64)
        places = self.ids.searchsorted(ids)
        is_known = places < self.ids.searchsorted(ids, side="right")
        group_of = np.full(len(ids), REMAINDER, np.int16)
        group_of[is_known] = self.group_of[places[is_known]]
        return replace(self, ids=ids, group_of=group_of)

    def labels_of(self, ids: ArrayLike) -> list[str | None]:
        labels = [*self.labels, None]
        return [labels[group] for group in self.among(ids).group_of.tolist()]


def labelled(
    tweets: TweetQuerySet, groupings: dict[str, Grouping]
) -> Iterator[tuple[Record, dict[str, str | None]]]:
    """Stream some tweets, each with its label in each grouping."""
    for batch in exporting.record_batches(tweets):
        columns = [grouping.labels_of([*batch]) for grouping in groupings.values()]
        for record, *labels in zip(batch.values(), *columns, strict=True):
            yield record, dict(zip(groupings, labels, strict=True))
