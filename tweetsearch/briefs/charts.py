"""Where the parts of a brief's charts go. Heights are in pixels."""

import math
from dataclasses import dataclass
from typing import Any

from summarizer.timing import DAY
from tweetsearch.briefs import phrasing
from tweetsearch.briefs.content import Section, Share, Shares, Spike, Timeline
from tweetsearch.search.panel.timeline import STEPS

PLOT_HEIGHT = 112
LABEL_HEIGHT = 15
AXIS_HEIGHT = 20
GUTTER = 0.055
"""The share of the width that the counts beside the bars take."""
MOST_TICKS = 6
LONGEST_SPIKE_LABEL = 30

Shape = dict[str, Any]


@dataclass(frozen=True)
class TimelineChart:
    timeline: Timeline
    is_mirrored: bool
    """Whether the second count hangs below the axis, rather than stands on the first."""
    width: int | None = None
    """By default, lengths across are percentages, so that a narrow chart keeps its type size."""

    @property
    def top(self) -> int:
        return 8 + LABEL_HEIGHT * len(self.timeline.spikes)

    @property
    def bottom(self) -> int:
        return self.top + PLOT_HEIGHT

    @property
    def height(self) -> int:
        return self.bottom + AXIS_HEIGHT

    @property
    def baseline(self) -> float:
        return self.y(0)

    @property
    def extent(self) -> tuple[int, int]:
        """The counts at the bottom and at the top."""
        first, second = zip(*self.timeline.counts, strict=True)
        if self.is_mirrored:
            return -max(second), max(first)
        return 0, max(map(sum, self.timeline.counts))

    def y(self, count: int) -> float:
        low, high = self.extent
        return round(self.bottom - PLOT_HEIGHT * (count - low) / max(1, high - low), 1)

    def across(self, share: float) -> str:
        return f"{share * self.width:.1f}" if self.width else f"{share:.2%}"

    def x(self, bars: float) -> str:
        return self.across(GUTTER + (1 - GUTTER) * bars / len(self.timeline.counts))

    def bars(self) -> list[Shape]:
        width = self.across(0.84 * (1 - GUTTER) / len(self.timeline.counts))
        return [
            {"x": self.x(place + 0.08), "width": width, "series": series}
            | {"y": self.y(high), "height": max(0.6, round(self.y(low) - self.y(high), 1))}
            for place, (a, b) in enumerate(self.timeline.counts)
            for series, (low, high) in enumerate(
                [(0, a), (-b, 0) if self.is_mirrored else (a, a + b)]
            )
            if high > low
        ]

    def grid(self) -> list[Shape]:
        low, high = self.extent
        step = _round_step((high - low) / 5)
        counts = range(math.ceil(low / step) * step, high + 1, step)
        return [{"y": self.y(count), "label": _compact(abs(count))} for count in counts if count]

    def ticks(self) -> list[Shape]:
        """At round times. A day's bar has its tick in its middle."""
        start, step, bars = self.timeline.start, self.timeline.step, len(self.timeline.counts)
        least = step * math.ceil(bars / MOST_TICKS)
        unit = (
            step
            if step >= DAY
            else next(s for s in STEPS if s % step == 0 and s >= min(least, DAY))
        )
        first, apart = -start % unit // step, math.ceil(least / unit) * unit // step
        return [
            {
                "x": self.x(place + 0.5 * (step == DAY)),
                "label": _tick_label(start + place * step, bars * step),
                "is_last": place > 0.95 * bars,
            }
            for place in range(first, bars, apart)
        ]

    def pointers(self) -> list[Shape]:
        """Each label has a line of its own, and runs towards the middle, over no other pointer."""
        found = [self._pointer(number, spike) for number, spike in enumerate(self.timeline.spikes)]
        rightwards = [each for each in found if not each["is_leftwards"]]
        leftwards = [each for each in reversed(found) if each["is_leftwards"]]
        in_lines = enumerate([*rightwards, *leftwards])
        return [each | {"y": 8 + LABEL_HEIGHT * line} for line, each in in_lines]

    def _pointer(self, index: int, spike: Spike) -> Shape:
        start, step, counts = self.timeline.start, self.timeline.step, self.timeline.counts
        since, until = ((edge.timestamp() - start) / step for edge in (spike.since, spike.until))
        places = range(max(0, int(since)), min(len(counts), math.ceil(until)))
        tallest = max(places, key=lambda place: counts[place][0])
        return {
            "number": index + 1,
            "label": _first_phrases(spike.label),
            "x": self.x(tallest + 0.5),
            "foot": self.y(sum(counts[tallest])) - 2,
            "is_leftwards": tallest >= len(counts) / 2,
        }


def share_bars(shares: Shares) -> list[Shape]:
    """Each row, with its bars' lengths as percentages of the longest."""
    longest = max(each.high or each.share for row in shares.rows for each in row.shares) or 1

    def bar(each: Share) -> Shape:
        ends = {"length": each.share, "low": each.low, "high": each.high}
        lengths = {name: f"{end / longest:.1%}" for name, end in ends.items() if end is not None}
        return lengths | {"value": each}

    return [{"row": row, "bars": list(map(bar, row.shares))} for row in shares.rows]


def arrows(section: Section) -> list[Shape]:
    """Each item, with where its change of share starts and ends."""
    longest = max((max(item.shares) for item in section.items if item.shares), default=1)
    return [
        {"item": item, "ends": [f"{end / longest:.1%}" for end in item.shares or ()]}
        for item in section.items
    ]


def _first_phrases(label: str) -> str:
    while len(label) > LONGEST_SPIKE_LABEL and ", " in label:
        label = label.rpartition(", ")[0]
    return phrasing.shortened(label, LONGEST_SPIKE_LABEL)


def _tick_label(unix_time: int, span: int) -> str:
    when = phrasing.at(unix_time)
    if unix_time % DAY:
        return f"{when:%H:%M}"
    return phrasing.day(when) if span > 200 * DAY else f"{when.day} {when:%b}"


def _round_step(least: float) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that is at least this."""
    power: int = 10 ** int(math.log10(max(1, least)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _compact(count: int) -> str:
    return f"{count / 1000:g}k" if count >= 1000 else str(count)
