"""Which copy of a text came first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from summarizer.arrays import Floats, Ints, run_starts
from summarizer.pile.pool import Pool

Dates = Callable[[list[int]], Floats]
"""Gives the Unix times, or NaN, at some positions among a pool's inputs."""


class Earliest(NamedTuple):
    positions: Ints
    named_in: dict[int, int]
    """For each of those that has no author, a retweet of its text that names one, if any does."""


def earliest_copies(pool: Pool, rows: Ints, dates: Dates) -> Earliest:
    """The earliest whole copy of each row's text. A row with no date is its own earliest."""
    positions, text_of = pool.positions[rows], pool.texts.labels[pool.rows]
    texts = text_of[positions]
    is_copied = np.bincount(text_of)[texts] > 1
    copies = np.flatnonzero(np.isin(text_of, texts[is_copied]))
    if len(whole := copies[pool.is_whole[copies]]):
        times = np.full(len(text_of), np.nan)
        times[whole] = dates(whole.tolist())
        whole = whole[np.lexsort((pool.rows[whole], times[whole], text_of[whole]))]
        firsts = whole[run_starts(text_of[whole])]
        first = firsts[text_of[firsts].searchsorted(texts).clip(max=len(firsts) - 1)]
        positions = np.where(is_copied & (times[first] < times[positions]), first, positions)
    named = copies[pool.has_author[copies]][::-1]
    naming = dict(zip(pool.rows[named].tolist(), named.tolist(), strict=True))
    unnamed = positions[~pool.has_author[positions]].tolist()
    return Earliest(
        positions, {at: naming[pool.rows[at]] for at in unnamed if pool.rows[at] in naming}
    )
