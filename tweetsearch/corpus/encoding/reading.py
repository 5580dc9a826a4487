"""A pile's stored vectors, as the summarizer takes them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Self

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from summarizer.arrays import Bools, Ints, Matrix
from summarizer.pile.embeddings import Embeddings, projected
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.encoding.quantizing import restored
from tweetsearch.corpus.models import TweetVector

ROWS_AT_ONCE = 50_000


@dataclass(frozen=True)
class StoredVectors(Embeddings):
    """All are fetched when one is first needed, which for the paper's methods is never."""

    fetch: Callable[[], tuple[NDArray[np.uint8], Bools]]
    indexes: Ints
    is_encoder = True

    @classmethod
    def of(cls, encoder_id: int, tweet_ids: NDArray[np.int64]) -> Self:
        """`tweet_ids` are in rising order."""
        return cls(cache(partial(_fetch, encoder_id, tweet_ids)), np.arange(len(tweet_ids)))

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        codes, is_stored = self.fetch()
        vectors = restored(codes[self.indexes[rows]])
        vectors[~is_stored[self.indexes[rows]]] = 0
        return projected(vectors, basis)

    def take(self, rows: Ints) -> Self:
        return replace(self, indexes=self.indexes[rows])


def _fetch(encoder_id: int, tweet_ids: NDArray[np.int64]) -> tuple[NDArray[np.uint8], Bools]:
    """Each tweet's quantized vector, and whether it has one. A bare link has none."""
    codes, is_stored = np.zeros((len(tweet_ids), 1), np.uint8), np.zeros(len(tweet_ids), bool)
    links = TweetVector.objects.filter(vector__encoder=encoder_id)
    for start in range(0, len(tweet_ids), ROWS_AT_ONCE):
        some = links.filter(backend().id_filter(tweet_ids[start : start + ROWS_AT_ONCE].tolist()))
        with connection.cursor() as cursor:
            cursor.execute(*some.values_list("pk", "vector__value").query.sql_with_params())
            found = dict(cursor.fetchall())
        if found:
            values = np.frombuffer(b"".join(found.values()), np.uint8).reshape(len(found), -1)
            if not is_stored.any():
                codes = np.zeros((len(tweet_ids), values.shape[1]), np.uint8)
            places = tweet_ids.searchsorted(list(found))
            codes[places], is_stored[places] = values, True
    return codes, is_stored
