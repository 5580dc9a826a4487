"""The code that most people gave."""

import numpy as np

from summarizer.arrays import Ints

UNCODED = -1


def majority(items: Ints, codes: Ints, length: int) -> Ints:
    """For each of `length` items, its commonest code, or `UNCODED`. A tie goes to the last vote.

    Each vote is an item and a code, both numbered from 0.
    """
    pairs = items * (codes.max(initial=0) + 1) + codes
    _, pair_of, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    best_first = np.argsort(counts[pair_of], kind="stable")[::-1]
    voted_on, firsts = np.unique(items[best_first], return_index=True)
    winners = np.full(length, UNCODED)
    winners[voted_on] = codes[best_first[firsts]]
    return winners
