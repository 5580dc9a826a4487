"""Fetch all the matches of a search as arrays, with retweets folded into their originals."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from summarizer import Pool
from tweetsearch.corpus.backends.times import UnixTime
from tweetsearch.corpus.indexing import analysis
from tweetsearch.corpus.models import Tweet, TweetQuerySet


@dataclass(frozen=True)
class Pile:
    """Matches, and their sources: for a retweet its original, for any other tweet itself.

    The sources are the summarizer's inputs, so a *position* is a place among them.
    """

    match_ids: NDArray[np.int64]
    source_of: NDArray[np.intp]
    """For each match, a position in `source_ids`."""
    source_ids: NDArray[np.int64]
    packed: list[bytes]
    copies: NDArray[np.intp]
    """For each source, how many of the matches are its retweets."""

    @cached_property
    def pool(self) -> Pool:
        counts = np.bincount(self.source_of, minlength=len(self.packed))
        return Pool(self.packed, self.copies, counts=counts)

    def texts(self, positions: Iterable[int]) -> list[str]:
        """The texts of these sources. One that was removed a moment ago has none."""
        ids = self.source_ids[list(positions)].tolist()
        found = dict(raw_rows(Tweet.objects.with_ids(ids).values_list("pk", "text")))
        return [found.get(pk, "") for pk in ids]

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """For each match, its Unix time in whole seconds, or NaN. A retweet's is its own."""
        return fetch_times(self.match_ids)


def fetch_pile(matches: TweetQuerySet) -> Pile:
    rows = raw_rows(matches.values_list("pk", Coalesce("original", "pk"), "features"))
    match_ids = np.array([row[0] for row in rows], np.int64)
    sources = np.array([row[1] for row in rows], np.int64)
    is_retweet = match_ids != sources
    source_ids = match_ids[~is_retweet]
    packed = [row[2] for row in rows if row[0] == row[1]]

    # An original may be missing from the matches: by its date, say, or as no file listed it.
    absent = np.setdiff1d(np.unique(sources[is_retweet]), source_ids, assume_unique=True)
    originals = _features(absent.tolist())
    packed += originals.values()
    source_ids = np.concatenate([source_ids, np.array(list(originals), np.int64)])

    # Tweets removed between the two queries have no source.
    kept = np.isin(sources, source_ids) if len(originals) < len(absent) else slice(None)
    order = source_ids.argsort(kind="stable")
    source_of = order[source_ids.searchsorted(sources[kept], sorter=order)]
    copies = np.bincount(source_of[is_retweet[kept]], minlength=len(source_ids))
    return Pile(match_ids[kept], source_of, source_ids, packed, copies)


def fetch_times(keys: NDArray[np.int64]) -> NDArray[np.float64]:
    ids = keys.tolist()
    stored = Tweet.objects.with_ids(ids).values_list("pk", UnixTime("created_at"))
    return np.array(list(map(dict(raw_rows(stored)).get, ids)), np.float64)


def _features(ids: list[int]) -> dict[int, bytes]:
    if not ids:
        return {}
    found = dict(raw_rows(Tweet.objects.with_ids(ids).values_list("pk", "features")))
    # Some files give one retweet as the original of another, and retweets store no features.
    if retweets := [pk for pk, features in found.items() if not features]:
        records = Tweet.objects.records(retweets)
        found.update(zip(records, analysis.features(records.values()), strict=True))
    return found


def raw_rows(values: Any) -> list[Any]:
    """A `values_list`'s rows, without the ORM's work on each of them."""
    try:
        sql, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        rows: list[Any] = cursor.fetchall()
    return rows
