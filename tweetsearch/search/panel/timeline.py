"""Count tweets in round spans of time, group by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

from summarizer.timing import DAY, HOUR, MINUTE, is_stray
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.search.groupings.grouping import Grouping

STEPS = [
    *(minutes * MINUTE for minutes in (1, 5, 15, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * DAY for days in (1, 2, 7, 14, 28, 91, 364, 3640, 364_000)),
]
MAX_BARS = 40


@dataclass(frozen=True)
class Bar:
    since: datetime
    until: datetime
    count: int
    groups: list[int]
    """How many of them each group has."""

    @property
    def term(self) -> str:
        """What narrows a query to this span."""
        span = f"since:{self.since:%Y-%m-%dT%H:%M} until:{self.until:%Y-%m-%dT%H:%M}"
        return span.replace("T00:00", "")


@dataclass(frozen=True)
class Timeline:
    start: int
    """Unix time."""
    step: int
    """Seconds per bar."""
    counts: NDArray[np.intp]
    """A row for each bar, and a column for each group. The last is for the remainder."""
    labels: Sequence[str]
    stray: int
    """Tweets dated far from the rest, which are not drawn."""
    undated: int

    @property
    def date_format(self) -> str:
        return "j M, H:i" if self.step < 6 * HOUR else "j M Y"

    @property
    def bars(self) -> list[Bar]:
        seconds = (self.start + place * self.step for place in range(len(self.counts) + 1))
        edges = [datetime.fromtimestamp(second, UTC) for second in seconds]
        totals, by_group = self.counts.sum(axis=1).tolist(), self.counts[:, :-1].tolist()
        return list(map(Bar, edges, edges[1:], totals, by_group))


def stacked(pile: Pile, grouping: Grouping) -> Timeline:
    return timeline(pile.times, grouping.among(pile.match_ids).group_of, grouping.labels)


def timeline(
    times: NDArray[np.float64],
    group_of: NDArray[Any],
    labels: Sequence[str],
    most_bars: int = MAX_BARS,
) -> Timeline:
    """Each tweet has a Unix time or NaN, and an index in `labels` or -1."""
    undated = int(np.isnan(times).sum())
    drawn = ~np.isnan(times) & ~is_stray(times)
    stray, times = int((~drawn).sum()) - undated, times[drawn]
    if not len(times):
        return Timeline(0, DAY, np.zeros((0, len(labels) + 1), np.intp), labels, stray, undated)
    first, last = int(times.min()), int(times.max())
    step = next(step for step in STEPS if last // step - first // step < most_bars)
    counts = np.zeros((last // step - first // step + 1, len(labels) + 1), np.intp)
    np.add.at(counts, ((times // step).astype(int) - first // step, group_of[drawn]), 1)
    return Timeline(first // step * step, step, counts, labels, stray, undated)
