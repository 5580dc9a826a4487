"""Fetch all the matches of a search as arrays, with retweets folded into their originals."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from summarizer import Pool
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.backends.times import UnixTime
from tweetsearch.corpus.encoding.reading import StoredVectors
from tweetsearch.corpus.indexing import analysis
from tweetsearch.corpus.models import LANGUAGE, Account, Tweet, TweetQuerySet

Keys = NDArray[np.int64]
"""Primary keys."""


@dataclass(frozen=True)
class Pile:
    """Matches, and their sources: for a retweet its original, for any other tweet itself.

    The sources are the summarizer's inputs, so a *position* is a place among them. Both arrays of
    keys are in rising order.
    """

    match_ids: Keys
    times: NDArray[np.float64]
    """For each match, its own Unix time in whole seconds, or NaN."""
    authors: Keys
    """For each match, the account that posted it, or 0."""
    languages: NDArray[np.str_]
    source_of: NDArray[np.intp]
    """For each match, a position in `source_ids`."""
    source_ids: Keys
    packed: list[bytes]
    encoder_id: int | None = None
    """Whose stored vectors the sources have. Without one, the built-in vectors are used."""

    @cached_property
    def pool(self) -> Pool:
        is_retweet = self.source_ids[self.source_of] != self.match_ids
        copies = np.bincount(self.source_of[is_retweet], minlength=len(self.packed))
        stored = StoredVectors.of(self.encoder_id, self.source_ids) if self.encoder_id else None
        return Pool(self.packed, copies, counts=np.bincount(self.source_of), vectors=stored)

    def posters(self) -> Keys:
        """`authors`, with one number for an account that several collections have."""
        ids, places = np.unique(self.authors, return_inverse=True)
        accounts = Account.objects.filter(backend().id_filter(ids.tolist()))
        key_of = dict(raw_rows(accounts, "pk", "key"))
        first: dict[str | int, int] = {}
        merged = [first.setdefault(key_of.get(pk, pk), pk) for pk in ids.tolist()]
        return np.array(merged, np.int64)[places]

    def texts(self, positions: Iterable[int]) -> list[str]:
        """The texts of these sources. One that was removed a moment ago has none."""
        ids = self.source_ids[list(positions)].tolist()
        found = dict(raw_rows(Tweet.objects.with_ids(ids), "pk", "text"))
        return [found.get(pk, "") for pk in ids]

    def dates(self, positions: Iterable[int]) -> NDArray[np.float64]:
        """The Unix times of these sources, or NaN. Unlike `times`, they need not be matches."""
        ids = self.source_ids[list(positions)].tolist()
        found = dict(raw_rows(Tweet.objects.with_ids(ids), "pk", UnixTime("created_at")))
        return np.array(list(map(found.get, ids)), np.float64)


def fetch_pile(matches: TweetQuerySet, encoder_id: int | None = None) -> Pile:
    columns = UnixTime("created_at"), Coalesce("author", 0), LANGUAGE, "features"
    rows = sorted(raw_rows(matches, "pk", Coalesce("original", "pk"), *columns), key=itemgetter(0))
    packed = {row[0]: row[-1] for row in rows if row[0] == row[1]}
    # An original may be missing from the matches: by its date, say, or as no file listed it.
    if absent := {row[1] for row in rows if row[1] not in packed}:
        packed |= _features(list(absent))
        rows = [row for row in rows if row[1] in packed]  # It may have been removed just now.

    def column(place: int, kind: type) -> NDArray[Any]:
        return np.array(list(map(itemgetter(place), rows)), kind)

    source_ids, source_of = np.unique(column(1, int), return_inverse=True)
    in_order = [packed[pk] for pk in source_ids.tolist()]
    of_matches = column(0, int), column(2, float), column(3, int), column(4, str)
    return Pile(*of_matches, source_of, source_ids, in_order, encoder_id)


def _features(ids: list[int]) -> dict[int, bytes]:
    found = dict(raw_rows(Tweet.objects.with_ids(ids), "pk", "features"))
    # Some files give one retweet as the original of another, and retweets store no features.
    records = Tweet.objects.records([pk for pk, features in found.items() if not features])
    return found | dict(zip(records, analysis.features(records.values()), strict=True))


def raw_rows(tweets: QuerySet[Any], *columns: Any) -> list[Any]:
    return fetched(tweets.values_list(*columns))


def fetched(values: QuerySet[Any, Any]) -> list[Any]:
    """The rows of a `values_list`, without the ORM's work on each of them."""
    try:
        sql, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        rows: list[Any] = cursor.fetchall()
    return rows
