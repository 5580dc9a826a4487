"""The shapes of the timeline, stacked by theme, and of each theme's own small one."""

from dataclasses import dataclass

import numpy as np

from tweetsearch.search.panel.timeline import Bar, Timeline

HATCHINGS = [
    "",
    "M-1 1l2-2M0 5l5-5M4 6l2-2",
    "M2 2h1v1H2z",
    "M0 2.5h5",
    "M-1 4l2 2M0 0l5 5M4-1l2 2",
    "M0 2.5h5M2.5 0v5",
]
"""SVG paths in a square of 5, which tell the layers apart without their colours."""
COLOURED = len(HATCHINGS)
"""How many themes have a colour and a pattern of their own. The others share one."""


@dataclass(frozen=True)
class Layer:
    style: str
    top: float
    height: float


@dataclass(frozen=True)
class Stack:
    """One bar. Lengths are percentages of the chart's."""

    bar: Bar
    left: float
    width: float
    layers: list[Layer]


def style(theme: int) -> str:
    """The name of a theme's colour and pattern."""
    return f"theme-{theme + 1}" if 0 <= theme < COLOURED else "theme-other"


def stacks(timeline: Timeline) -> list[Stack]:
    """The bars that have tweets, each with the largest theme at the bottom."""
    bars = timeline.bars
    scale = 100 / max((bar.count for bar in bars), default=1)
    width = 100 / max(1, len(bars))
    return [
        Stack(bar, place * width, width, _layers(bar, scale))
        for place, bar in enumerate(bars)
        if bar.count
    ]


def sparkline(timeline: Timeline, theme: int) -> str:
    """An SVG path of one theme's bars, each 1 wide, of which the tallest is 10 high."""
    counts = timeline.counts[:, theme]
    heights = np.maximum(0.6, 10 * counts / counts.max(initial=1))
    return "".join(f"M{x} 10v-{heights[x]:.1f}h.8V10z" for x in np.flatnonzero(counts))


def _layers(bar: Bar, scale: float) -> list[Layer]:
    counts = [*bar.groups[:COLOURED], bar.count - sum(bar.groups[:COLOURED])]
    styles = [*map(style, range(len(counts) - 1)), style(-1)]
    tops = 100 - np.cumsum(counts) * scale
    return [
        Layer(name, float(top), count * scale)
        for name, top, count in zip(styles, tops, counts, strict=True)
        if count
    ]
