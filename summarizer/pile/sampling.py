"""Weighted samples that are the same on every run, whatever the order of the input."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from summarizer.arrays import SCRAMBLE, Floats, Hashes, Ints, Partition

SAMPLE_SIZE = 3000


def priority_sample(keys: Hashes, weights: Floats, size: int) -> tuple[Ints, Floats]:
    """The indexes of up to `size` items, highest priority first, and their corrected weights.

    This is priority sampling (Duffield, Lund and Thorup, 2007), with a hash of each key in place of
    a random number. Sums of the corrected weights are in proportion to those over all the items.
    """
    priorities = weights / ((keys * SCRAMBLE >> 11) + 1.0)
    drawn = np.argsort(-priorities)[: size + 1]
    if len(drawn) <= size:
        return drawn, weights[drawn]
    return drawn[:-1], (weights[drawn[:-1]] / (priorities[drawn[-1]] * 2**53)).clip(1)


@dataclass(frozen=True)
class Texts:
    """A pool's distinct texts. The first ones are a sample, which favours the often posted."""

    rows: Ints
    """A tweet of the pool with each text."""
    text_of: Ints
    """Each input's text."""
    weights: Floats
    """The weight of each text in the sample. The least is 1."""

    @classmethod
    def of(cls, texts: Partition, checksums: Ints, rows: Ints, counts: Ints) -> Self:
        """`texts` and `checksums` are of the distinct tweets; `rows` and `counts` of the inputs."""
        text_of = texts.labels[rows]
        # The root lets a viral tweet have a theme, without letting a few of them have all.
        weights = np.sqrt(np.bincount(text_of, counts).clip(1))
        drawn, weights = priority_sample(texts.keys, weights, SAMPLE_SIZE)
        order = np.append(drawn, np.delete(np.arange(len(texts)), drawn))
        return cls(texts.best_rows(-checksums)[order], order.argsort()[text_of], weights)

    @property
    def sample(self) -> Ints:
        return self.rows[: len(self.weights)]
