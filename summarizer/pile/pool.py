"""The distinct tweets being summarized, and what is known of each."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array

from summarizer.arrays import SCRAMBLE, Floats, Ints, Partition, as_vectors
from summarizer.encoders import EncoderSource, as_encoder
from summarizer.options import Options
from summarizer.paper.tfidf import Vectors, count_matrix
from summarizer.pile.batch import Batch, Words
from summarizer.pile.embeddings import Embeddings, EncodedTexts, GivenVectors, WordVectors
from summarizer.pile.folding import fold_retweets
from summarizer.pile.packing import pack_all
from summarizer.pile.sampling import Texts
from summarizer.pile.space import Space
from summarizer.records import Tweet
from summarizer.text.readability import relative_readability


class Pool:
    """Arrays here have a *row* for each distinct tweet. A *position* is a place in the input.

    Rows follow the order of the ids, so no result depends on the order of the input.
    """

    def __init__(
        self,
        packed: Sequence[bytes],
        copies: ArrayLike | None = None,
        *,
        counts: ArrayLike | None = None,
        vectors: ArrayLike | Embeddings | None = None,
    ) -> None:
        """`copies[i]` counts the retweets of input i that the caller folded and left out.

        `counts[i]` is how many tweets input i counts as: by default, itself and those copies.
        `vectors` has the caller's own embedding of each input, to replace the word vectors.
        """
        folded_before = _counts(
            "copies", np.zeros(len(packed)) if copies is None else copies, packed
        )
        counted = _counts("counts", 1 + folded_before if counts is None else counts, packed)
        self.counts: Ints = counted.astype(np.intp)
        inputs = Batch.unpack(packed)
        self.tweets, self.positions, self.rows, self.retweets = fold_retweets(inputs, folded_before)
        self.is_whole = inputs.lengths >= self.tweets.lengths[self.rows]
        """For each input, whether it is no shorter than the tweet that it copies."""
        self.has_author = inputs.headers["author"] != 0
        self.own_vectors = vectors
        if not (vectors is None or isinstance(vectors, Embeddings)):
            vectors = GivenVectors(
                as_vectors(vectors, len(packed), "vectors"), np.arange(len(packed))
            )
        self.embeddings = vectors.take(self.positions) if vectors else WordVectors(self.tweets)

    @classmethod
    def of(
        cls,
        tweets: Sequence[Tweet],
        vectors: ArrayLike | None = None,
        encoder: EncoderSource | None = None,
        *,
        meaning: bool = True,
    ) -> Self:
        """Pack and fold some tweets. `meaning` is as for `pack_all`."""
        if encoder is None:
            return cls(pack_all(tweets, meaning=meaning), vectors=vectors)
        if vectors is not None:
            raise ValueError("give either vectors or an encoder, not both")
        encoded = EncodedTexts(as_encoder(encoder), [tweet.text for tweet in tweets])
        if meaning:  # So that a faulty encoder fails here, and not when themes are asked for.
            encoded(np.arange(min(8, len(tweets))))
        return cls(pack_all(tweets, meaning=meaning), vectors=encoded)

    def __len__(self) -> int:
        return len(self.tweets)

    def take(self, rows: Ints) -> "Pool":
        """A pool whose inputs are some of these tweets, each counted once."""
        part = Pool([])
        part.tweets, part.retweets = self.tweets.take(rows), self.retweets[rows]
        part.positions = part.rows = np.arange(len(rows))
        part.counts = np.ones(len(rows), np.intp)
        part.is_whole = np.ones(len(rows), bool)
        part.has_author = self.has_author[self.positions[rows]]
        part.embeddings = self.embeddings.take(rows)
        return part

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.tweets)

    @cached_property
    def words(self) -> Words:
        return self.tweets.words()

    @cached_property
    def stems(self) -> csc_array:
        """How often each tweet (a row) uses each content word (a column)."""
        stems, rows, is_stop = self.words
        return count_matrix(stems[~is_stop] * SCRAMBLE, rows[~is_stop], len(self))

    @property
    def languages(self) -> NDArray[np.bytes_]:
        """Each tweet's language, such as b"es". It is empty where none is known."""
        return self.tweets.footers["language"]

    @cached_property
    def sample(self) -> Texts:
        texts = self.embeddings.distinct(self.texts)
        return Texts.of(texts, self.tweets.checksums.astype(np.intp), self.rows, self.counts)

    @cached_property
    def space(self) -> Space:
        return Space.fit(self.stems, self.embeddings, self.languages, self.sample.sample)

    def tally(self, groups: Ints, length: int) -> list[int]:
        """How many tweets each group has, given each input's group or -1."""
        sizes: list[int] = np.bincount(groups + 1, self.counts, length + 1)[1:].astype(int).tolist()
        return sizes

    @cached_property
    def followers(self) -> Floats:
        """Unknown counts are the median of the known ones, or 0 if there are none."""
        followers = self.tweets.headers["followers"].astype(float)
        unknown = np.isnan(followers)
        if unknown.any():
            followers[unknown] = 0 if unknown.all() else np.median(followers[~unknown])
        return followers

    @property
    def popularity(self) -> Floats:
        """The part of formula 9 that retweets and followers make."""
        return (1 + self.retweets) * (1 + self.followers)

    @cached_property
    def readability(self) -> Floats:
        return relative_readability(self.tweets.headers["ease"].astype(float))

    @cached_property
    def english_readability(self) -> Floats:
        """`readability` among the tweets that its formula applies to, and 0.5 for the others."""
        readability = np.full(len(self), 0.5)
        ease = self.tweets.headers["ease"][~self.tweets.is_foreign]
        readability[~self.tweets.is_foreign] = relative_readability(ease.astype(float))
        return readability

    @cached_property
    def texts(self) -> Partition:
        """Tweets with the same normalized text."""
        return Partition(self.tweets.text_keys())

    @cached_property
    def accounts(self) -> Partition:
        """Tweets by the same account. A tweet with no known author has one to itself."""
        headers = self.tweets.headers
        return Partition(np.where(headers["author"] == 0, headers["id"], headers["author"]))

    @cached_property
    def stated_accounts(self) -> Partition:
        """As `accounts`, for picks: an author whom only copies name is unknown."""
        headers = self.tweets.headers
        return Partition(
            np.where(self.has_author[self.positions], headers["author"], headers["id"])
        )

    def weights(self, options: Options) -> Floats:
        """Formula 9, with 1 added to each count so that no weight is zero."""
        weights = np.ones(len(self))
        if options.social:
            weights *= self.popularity
        if options.readability:
            weights *= self.readability
        return weights

    def neighbours(self, position: int, k: int) -> list[tuple[int, float]]:
        """The `k` tweets most like an input, nearest first, as (position, similarity)."""
        if k < 0:
            raise ValueError(f"k must be 0 or more, not {k!r}")
        similarities = self.vectors.similarities(self.rows[position])
        least = np.partition(similarities, -k)[-k] if 0 < k < len(self) else 0
        rows = np.flatnonzero(similarities >= least if least else similarities)
        rows = rows[np.argsort(-similarities[rows], kind="stable")[:k]]
        found = self.positions[rows].tolist(), similarities[rows].clip(max=1).tolist()
        return list(zip(*found, strict=True))


def _counts(name: str, values: ArrayLike, packed: Sequence[bytes]) -> Floats:
    counts = np.asarray(values, dtype=float)
    if counts.shape != (len(packed),) or not (np.isfinite(counts) & (counts >= 0)).all():
        raise ValueError(f"{name} must hold a count of 0 or more for each tweet")
    return counts
