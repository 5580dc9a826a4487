"""Whose turn it is in the `coverage` method: no text twice, and no account too often."""

import numpy as np

from summarizer.arrays import Floats, Ints
from summarizer.options import Options
from summarizer.pile.pool import Pool


class Turns:
    """Formula 10's cap holds for every length of the summary, so it rises as picks are made.

    Each method returns the rows whose `eligibility` it changed.
    """

    def __init__(self, pool: Pool, options: Options, size: int) -> None:
        self.eligibility: Floats = np.ones(len(pool))
        """0 for a tweet that may not be picked now; otherwise less for each pick of its account."""
        self._texts, self._accounts, self._options = pool.texts, pool.accounts, options
        self._is_said = np.zeros(len(pool), dtype=bool)
        self._taken = np.zeros(len(pool.accounts), dtype=np.intp)
        self._picks = 0
        self._cap, self._last_cap = self._cap_for(1), self._cap_for(size)
        self._waiting: list[Ints] = []  # The tweets of each account that is at the cap.

    def take(self, row: int) -> Ints:
        """Record a pick."""
        same_text, same_account = self._texts.group_of(row), self._accounts.group_of(row)
        self._picks += 1
        self._is_said[same_text] = True
        if not self._options.diversity:
            return self._review(same_text)
        account = self._accounts.labels[row]
        self._taken[account] += 1
        if self._taken[account] == self._cap:
            self._waiting.append(same_account)
        readmitted = self._raise_cap(self._cap_for(self._picks + 1))
        return self._review(np.concatenate([same_text, same_account, *readmitted]))

    def stretch(self) -> Ints:
        """Raise the cap early, because no tweet is left under it. It never passes the last cap."""
        return self._review(np.concatenate([np.zeros(0, np.intp), *self._raise_cap(self._cap + 1)]))

    def _cap_for(self, size: int) -> int:
        return self._options.account_cap(size, len(self._accounts))

    def _raise_cap(self, cap: int) -> list[Ints]:
        if not self._cap < cap <= self._last_cap:
            return []
        self._cap, readmitted, self._waiting = cap, self._waiting, []
        return readmitted

    def _review(self, rows: Ints) -> Ints:
        taken = self._taken[self._accounts.labels[rows]]
        self.eligibility[rows] = (~self._is_said[rows] & (taken < self._cap)) / (1 + taken) ** 2
        return rows
