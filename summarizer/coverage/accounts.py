"""Which tweets `coverage` may still pick: no text twice, and no account too often."""

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.options import Options
from summarizer.pile.pool import Pool


class AccountCap:
    """Formula 10's cap holds for every length of the summary, so it rises as picks are made."""

    def __init__(self, pool: Pool, options: Options, size: int) -> None:
        self._texts, self._accounts, self._options = pool.texts, pool.stated_accounts, options
        self._is_repeat = np.zeros(len(pool), dtype=bool)
        self._taken = np.zeros(len(pool), dtype=np.intp)  # The picks of each tweet's account.
        self._cap, self._last_cap = (
            options.account_cap(n, len(pool.stated_accounts)) for n in (1, size)
        )

    def factors(self, rows: Ints | slice) -> Floats:
        """0 for a tweet that may not be picked now; otherwise less for each pick of its account."""
        taken = self._taken[rows]
        factors: Floats = (~self._is_repeat[rows] & (taken < self._cap)) / (1 + taken) ** 2
        return factors

    def add_pick(self, row: int, picks: int) -> Ints:
        """`picks` is how many there now are. Returns the rows whose factors changed."""
        same_text, same_account = self._texts.group_of(row), self._accounts.group_of(row)
        self._is_repeat[same_text] = True
        if not self._options.diversity:
            return same_text
        self._taken[same_account] += 1
        readmitted = self.raise_to(self._options.account_cap(picks + 1, len(self._accounts)))
        return np.concatenate([same_text, same_account, readmitted])

    def raise_to(self, cap: int | None = None) -> Ints:
        """By default by 1, but never past the last cap. Returns the rows that were at the cap."""
        if not self._cap < (cap := cap or self._cap + 1) <= self._last_cap:
            return np.zeros(0, np.intp)
        before, self._cap = self._cap, cap
        return np.flatnonzero(self._taken == before)
