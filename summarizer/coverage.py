"""Selection by what is not yet said."""

import numpy as np

from summarizer.arrays import SCRAMBLE, Floats
from summarizer.options import Options
from summarizer.pool import Pool
from summarizer.vectors import count_matrix


def cover(pool: Pool, scores: Floats, options: Options, size: int) -> list[int]:
    is_term = pool.tweets.tokens["form"] != 0
    keys = pool.tweets.tokens["stem"][is_term] * SCRAMBLE
    uses = count_matrix(keys, pool.tweets.rows[is_term], len(pool))
    uses.data[:] = 1
    by_tweet = uses.tocsr()
    worth = np.log(np.diff(uses.indptr))
    merit = np.sqrt(scores)
    room = np.full(pool.account_count, options.account_cap(size, pool.account_count))
    picks: list[int] = []
    while len(picks) < size and merit.any():
        row = int((merit * (1e-9 + by_tweet @ worth)).argmax())
        picks.append(row)
        worth[by_tweet[[row]].indices] = 0
        merit[pool.texts == pool.texts[row]] = 0
        room[pool.accounts[row]] -= 1
        merit[room[pool.accounts] == 0] = 0
    return picks
