"""Where the vectors of tweets' meanings come from."""

from dataclasses import dataclass, replace
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.arrays import Ints, Matrix, Partition, unit_rows
from summarizer.pile.batch import Batch


class Embeddings:
    """A vector for each of some tweets, computed when it is asked for."""

    word_share = 0.7
    """How much shared words count beside these vectors, in themes and the story."""

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        """Some tweets' vectors, projected on any `basis`, at length 1. Unknown ones are zero."""
        raise NotImplementedError

    def take(self, rows: Ints) -> Self:
        raise NotImplementedError

    def distinct(self, texts: Partition) -> Partition:
        """The tweets that have both the same text and the same vector."""
        return texts


@dataclass(frozen=True)
class WordVectors(Embeddings):
    """The sum of each tweet's packaged word vectors."""

    tweets: Batch

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        return unit_rows(self.tweets.take(rows).embeddings(basis))

    def take(self, rows: Ints) -> Self:
        return type(self)(self.tweets.take(rows))


@dataclass(frozen=True)
class GivenVectors(Embeddings):
    """The caller's own, which decide the themes alone."""

    array: NDArray[Any]
    indexes: Ints
    word_share = 0

    @classmethod
    def checked(cls, vectors: ArrayLike, count: int) -> Self:
        wanted = f"vectors must be an array of numbers with a row for each of the {count:,} tweets"
        try:
            array = np.asarray(vectors)
        except ValueError as error:
            raise ValueError(f"{wanted}, and its rows must be of one length") from error
        if array.dtype.kind not in "biuf":
            raise ValueError(f"{wanted}, not of {array.dtype} values")
        if (count or array.size) and (array.ndim != 2 or len(array) != count or not array.size):
            raise ValueError(f"{wanted}, but its shape is {array.shape}")
        if len(bad := np.nonzero(~np.isfinite(array))[0]):
            raise ValueError(f"vectors must be finite, but row {bad[0]} has a NaN or an infinity")
        return cls(array, np.arange(count))

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        vectors = self.array[self.indexes[rows]].astype(float)
        # Any finite scale will do, even one whose square is not.
        vectors /= np.abs(vectors).max(axis=1, keepdims=True).clip(np.finfo(float).tiny)
        return unit_rows((vectors if basis is None else vectors @ basis).astype(np.float32))

    def take(self, rows: Ints) -> Self:
        return replace(self, indexes=self.indexes[rows])

    def distinct(self, texts: Partition) -> Partition:
        checksums = np.array([crc32(self.array[at].tobytes()) for at in self.indexes], np.uint64)
        return Partition(texts.keys[texts.labels] + checksums)
