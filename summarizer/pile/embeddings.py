"""Where the vectors of tweets' meanings come from."""

from dataclasses import dataclass, field, replace
from typing import Any, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from summarizer.arrays import Ints, Matrix, Partition, scaled_to_unit, unit_rows
from summarizer.encoders import Encoder, encode, encoder_input
from summarizer.pile.batch import Batch


class Embeddings:
    """A vector for each of some tweets, computed when it is asked for."""

    word_share = 0.7
    """How much shared words count beside these vectors, in themes and the story."""
    is_encoder = False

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

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        return projected(scaled_to_unit(self.array[self.indexes[rows]]), basis)

    def take(self, rows: Ints) -> Self:
        return replace(self, indexes=self.indexes[rows])

    def distinct(self, texts: Partition) -> Partition:
        checksums = np.array([crc32(self.array[at].tobytes()) for at in self.indexes], np.uint64)
        return Partition(texts.keys[texts.labels] + checksums)


@dataclass(frozen=True)
class EncodedTexts(Embeddings):
    """A sentence encoder's. Each distinct text is encoded once, when it is first needed."""

    encoder: Encoder
    texts: list[str]
    known: dict[str, Matrix] = field(default_factory=dict)
    is_encoder = True

    def __call__(self, rows: Ints, basis: Matrix | None = None) -> Matrix:
        inputs = [encoder_input(self.texts[row]) for row in rows.tolist()]
        if new := sorted({text for text in inputs if text and text not in self.known}):
            self.known.update(zip(new, encode(self.encoder, new), strict=True))
        unknown = np.zeros_like(next(iter(self.known.values()), np.zeros(1, np.float32)))
        vectors = np.array([self.known.get(text, unknown) for text in inputs], np.float32)
        return projected(vectors.reshape(len(rows), len(unknown)), basis)

    def take(self, rows: Ints) -> Self:
        return replace(self, texts=[self.texts[row] for row in rows.tolist()])


def projected(vectors: Matrix, basis: Matrix | None) -> Matrix:
    return unit_rows(vectors if basis is None else vectors @ basis)
