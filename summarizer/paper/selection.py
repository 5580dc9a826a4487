"""The paper's selection: Algorithm 2, with the account cap of formula 10."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from summarizer.arrays import Bools, Floats, Ints
from summarizer.options import Options
from summarizer.pile.pool import Pool

_FIRST_BLOCK = 128
_LARGEST_BLOCK = 2048
_ROUNDING = 1e-12  # Equal vectors have cosine 1, give or take this.


def select(pool: Pool, scores: Floats, options: Options, size: int) -> list[int]:
    """Take tweets by falling score, passing over those too like a pick or past the cap.

    The picks are those of the paper's loop, but candidates are compared a block at a time.
    """
    vectors, limit = pool.vectors.by_tweet, options.epsilon * (1 - _ROUNDING)
    accounts, texts = pool.stated_accounts.labels, pool.texts.labels
    cap = options.account_cap(size, len(pool.stated_accounts))
    room = np.full(len(pool.stated_accounts), min(cap, len(pool)))
    is_said = np.zeros(len(pool), dtype=bool)
    picks: list[int] = []
    shelves: list[csr_array] = []  # The vectors of each earlier block's picks, as columns.
    for block in _blocks(np.argsort(-scores, kind="stable")):
        block = block[(room[accounts[block]] > 0) & ~is_said[texts[block]]]
        for shelf in shelves:
            block = block[~_reaches(vectors[block] @ shelf, limit)]
        clashes = (vectors[block] @ vectors[block].T).toarray() >= limit
        is_out = np.zeros(len(block), dtype=bool)
        before = len(picks)
        for i, row in enumerate(block.tolist()):
            if is_out[i] or is_said[texts[row]] or not room[accounts[row]]:
                continue
            picks.append(row)
            if len(picks) == size:
                return picks
            is_out |= clashes[i]
            is_said[texts[row]] = True
            room[accounts[row]] -= 1
        if len(picks) > before:
            shelves.append(vectors[picks[before:]].T.tocsr())
    return picks


def _blocks(rows: Ints) -> Iterator[Ints]:
    """Small blocks first, because a first page needs few candidates."""
    start, length = 0, _FIRST_BLOCK
    while start < len(rows):
        yield rows[start : start + length]
        start, length = start + length, min(2 * length, _LARGEST_BLOCK)


def _reaches(similarities: csr_array, limit: float) -> Bools:
    """Which rows hold a value of `limit` or more."""
    result = np.zeros(similarities.shape[0], dtype=bool)
    entries = np.flatnonzero(similarities.data >= limit)
    result[similarities.indptr.searchsorted(entries, side="right") - 1] = True
    return result
