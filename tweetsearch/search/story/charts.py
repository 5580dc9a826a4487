"""Where the marks of the Story view's charts go. Places are percentages of the drawing."""

import math
from dataclasses import dataclass, replace
from datetime import datetime
from string import ascii_uppercase

import numpy as np

from summarizer import Figure, Spike, Value
from summarizer.arrays import Floats
from tweetsearch.search.panel.timeline import Timeline

MOST_LABELS = 5
MARK_WIDTH = 8
LOG_SCALE = 50
"""Values that span this factor are drawn on a log scale."""


@dataclass(frozen=True)
class Dot:
    value: Value[int]
    x: float
    y: float
    end: float
    """From `x` to here it was seen."""
    radius: float
    """In pixels."""
    label_offset: int
    """How many pixels below it the label is written; 0 if it has none."""


@dataclass(frozen=True)
class Mark:
    """A spike's letter over a timeline, moved aside from the others, and the span that it names."""

    spike: Spike[int]
    letter: str
    x: float
    start: float
    end: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


def dots(figure: Figure[int]) -> list[Dot]:
    """The main values, where each was first seen. The newest and most reported have labels."""
    ranked = sorted(
        figure.main_values, key=lambda value: (value.value != figure.latest, -value.tweets)
    )
    values = [value for value in ranked if value.first_at]
    seen = np.array([[at.timestamp() for at in (v.first_at, v.last_at) if at] for v in values])
    xs = _scaled(seen, seen[:, 0].min(), seen[:, 0].max(), 8, 92).clip(0, 100)
    heights = np.array([value.value for value in values], float)
    if is_log(figure):
        heights = np.log(heights)
    ys = _scaled(heights, heights.min(), heights.max(), 80, 22)
    most = max(value.tweets for value in values)
    drawn: list[Dot] = []
    for value, (x, end), y in zip(values, xs.tolist(), ys.tolist(), strict=True):
        labelled = [dot for dot in drawn if dot.label_offset]
        near = [dot for dot in labelled if abs(dot.x - x) <= 30 and abs(dot.y - y) <= 22]
        radius = 2 + 6 * math.sqrt(value.tweets / most)
        if near and len(drawn) == 1 and value.tweets == most:  # The lower label goes underneath.
            if near[0].y > y:
                drawn[0] = replace(near[0], label_offset=round(near[0].radius) + 12)
            offset = -round(radius) - 4 if near[0].y > y else round(radius) + 12
        else:
            offset = 0 if near or len(labelled) == MOST_LABELS else -round(radius) - 4
        drawn.append(Dot(value, x, y, end, radius, offset))
    return drawn


def spike_marks(timeline: Timeline, spikes: list[Spike[int]]) -> list[Mark]:
    marks: list[Mark] = []
    scale = 100 / (timeline.step * max(1, len(timeline.counts)))
    for place, spike in enumerate(spikes):
        start, end = (
            (at.timestamp() - timeline.start) * scale for at in (spike.since, spike.until)
        )
        x = max((start + end) / 2, marks[-1].x + MARK_WIDTH if marks else MARK_WIDTH / 2)
        x = min(x, 100 - MARK_WIDTH * (len(spikes) - place - 0.5))
        marks.append(Mark(spike, ascii_uppercase[place], x, start, end))
    return marks


def axis(figure: Figure[int]) -> tuple[datetime, datetime]:
    """The times of the first and the last dot."""
    times = [value.first_at for value in figure.main_values if value.first_at]
    return min(times), max(times)


def is_log(figure: Figure[int]) -> bool:
    values = [value.value for value in figure.main_values]
    return 0 < LOG_SCALE * min(values) < max(values)


def _scaled(values: Floats, low: float, high: float, start: float, stop: float) -> Floats:
    share = (values - low) / (high - low) if high > low else np.full_like(values, 0.5)
    return start + share * (stop - start)
