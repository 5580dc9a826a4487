"""The pool's distinct texts, and a sample of them that owes nothing to ids or to their order."""

from dataclasses import dataclass
from typing import Self
from zlib import crc32

import numpy as np

from summarizer.arrays import SCRAMBLE, Floats, Hashes, Ints, run_starts
from summarizer.pile.pool import Pool

SAMPLE_SIZE = 3000


@dataclass(frozen=True)
class Texts:
    """Distinct texts in a shuffled order, in which those of many tweets tend to come early."""

    rows: Ints
    """A tweet of the pool with each text."""
    text_of: Ints
    """Each input's text."""
    weights: Floats
    """The say of each text in the sample, which is the first texts. The least is 1."""

    @classmethod
    def of(cls, pool: Pool) -> Self:
        keys = _keys(pool)
        by_key = np.lexsort((pool.languages, pool.tweets.checksums, keys))
        is_first = run_starts(keys[by_key])
        rows, text_of = by_key[is_first], np.empty(len(pool), np.intp)
        text_of[by_key] = is_first.cumsum() - 1
        text_of = text_of[pool.rows]

        # The root lets a viral tweet have a theme, without letting a few of them have all.
        weights = np.sqrt(np.bincount(text_of, pool.counts).clip(1))
        # Priority sampling (Duffield, Lund and Thorup, 2007), with each text's hash for its luck.
        priorities = weights / ((keys[rows] * SCRAMBLE >> 11) + 1.0) * 2**53
        order = np.argsort(-priorities)
        least = priorities[order[SAMPLE_SIZE]] if len(order) > SAMPLE_SIZE else 1
        weights = weights[order[:SAMPLE_SIZE]].clip(least) / least
        return cls(rows[order], order.argsort()[text_of], weights)

    @property
    def sample(self) -> Ints:
        return self.rows[:SAMPLE_SIZE]


def _keys(pool: Pool) -> Hashes:
    """Tweets with one text differ only if the caller's vectors say so."""
    keys = pool.tweets.text_keys()
    if pool.own_vectors is not None:
        checksums = (crc32(pool.own_vectors[position].tobytes()) for position in pool.positions)
        keys += np.fromiter(checksums, np.uint64, len(pool))
    return keys
