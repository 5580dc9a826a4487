"""The shapes of a timeline, stacked by any grouping, and of each group's own small one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from tweetsearch.search.groupings.grouping import REMAINDER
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
"""How many groups have a colour and a pattern of their own. The others share one."""


@dataclass(frozen=True)
class Block:
    """One group's part of one bar."""

    bar: Bar
    group: int
    label: str
    count: int
    left: str
    width: str
    top: str
    height: str

    @property
    def style(self) -> str:
        return style(self.group)


def style(group: int) -> str:
    """The name of a group's colour and pattern."""
    return f"theme-{group + 1}" if 0 <= group < COLOURED else "theme-other"


def legend(timeline: Timeline) -> list[tuple[str, str, str]]:
    """The style, hatching and label of each group that has its own."""
    return list(zip(map(style, range(COLOURED)), HATCHINGS, timeline.labels, strict=False))


def has_rest(timeline: Timeline) -> bool:
    """Whether any tweet is drawn in the style that the remainder and the small groups share."""
    return bool(timeline.counts[:, min(COLOURED, len(timeline.labels)) :].any())


def breakdown(layers: list[Block]) -> str:
    """A line for each named part of one bar."""
    return "".join(f"\n{layer.label}: {layer.count:,}" for layer in layers if layer.label)


def blocks(timeline: Timeline, most: int = COLOURED) -> list[Block]:
    """Bar by bar, from the bottom up. Groups after the first `most` join the remainder."""
    bars, labels = timeline.bars, timeline.labels[:most]
    tallest = max((bar.count for bar in bars), default=1)
    groups: Sequence[tuple[int, str]] = [*enumerate(labels), (REMAINDER, "")]
    found = []
    for place, bar in enumerate(bars):
        counts = [*bar.groups[:most], bar.count - sum(bar.groups[:most])]
        for (group, label), count, total in zip(groups, counts, accumulate(counts), strict=True):
            box = place / len(bars), 1 / len(bars), 1 - total / tallest, count / tallest
            if count:
                found.append(Block(bar, group, label, count, *(f"{share:.2%}" for share in box)))
    return found


def sparkline(timeline: Timeline, group: int) -> str:
    """An SVG path of one group's bars, each 1 wide, of which the tallest is 10 high."""
    counts = timeline.counts[:, group]
    heights = np.maximum(0.6, 10 * counts / counts.max(initial=1))
    return "".join(f"M{x} 10v-{heights[x]:.1f}h.8V10z" for x in np.flatnonzero(counts))
