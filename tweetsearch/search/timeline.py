"""Count tweets in round spans of time."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

MINUTE, HOUR, DAY = 60, 3600, 86400
STEPS = [
    *(minutes * MINUTE for minutes in (1, 5, 15, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * DAY for days in (1, 2, 7, 14, 28, 91, 364, 3640, 364_000)),
]
MAX_BARS = 40
PLAUSIBLE = (0, datetime(2200, 1, 1, tzinfo=UTC).timestamp())


@dataclass(frozen=True)
class Bar:
    since: datetime
    until: datetime
    count: int


@dataclass(frozen=True)
class Timeline:
    start: int
    """Unix time."""
    step: int
    """Seconds per bar."""
    counts: list[int]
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
        return list(map(Bar, edges, edges[1:], self.counts))


def timeline(moments: list[datetime | None]) -> Timeline:
    times = np.array([moment.timestamp() for moment in moments if moment])
    undated = len(moments) - len(times)
    drawn = _without_strays(times[(times >= PLAUSIBLE[0]) & (times < PLAUSIBLE[1])])
    if not len(drawn):
        return Timeline(0, DAY, [], len(times), undated)
    first, last = drawn.min(), drawn.max()
    step = next(step for step in STEPS if last // step - first // step < MAX_BARS)
    start = int(first // step * step)
    counts = np.bincount(((drawn - start) // step).astype(int)).tolist()
    return Timeline(start, step, counts, len(times) - len(drawn), undated)


def _without_strays(times: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep the middle 90%, and whatever lies within that span (or a day) of it."""
    if len(times) < 4:
        return times
    low = np.quantile(times, 0.05, method="higher")
    high = np.quantile(times, 0.95, method="lower")
    reach = max(high - low, DAY)
    return times[(times >= low - reach) & (times <= high + reach)]
