"""Where the marks of the Story view's charts go. Places are percentages of the drawing."""

import math
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from summarizer.arrays import Floats
from summarizer.story.figures import Figure, Value

MOST_LABELS = 5
LOG_SCALE = 50
"""Values that span this factor are drawn on a log scale."""


@dataclass(frozen=True)
class Dot:
    value: Value[int]
    x: float
    y: float
    start: float
    end: float
    """From `start` to here it was seen."""
    radius: float
    """In pixels."""
    is_labelled: bool


def dots(figure: Figure[int]) -> list[Dot]:
    """Each dated value at its usual time, the latest first. No two labels touch."""
    ranked = sorted(figure.values, key=lambda value: (value.value != figure.latest, -value.tweets))
    values, times = [], []
    for value in ranked:
        if value.first_at and value.usual_at and value.last_at:
            values.append(value)
            times.append([at.timestamp() for at in (value.usual_at, value.first_at, value.last_at)])
    seen = np.array(times)
    xs = _scaled(seen, seen[:, 0].min(), seen[:, 0].max(), 8, 92).clip(0, 100)
    heights = np.array([value.value for value in values], float)
    if is_log(figure):
        heights = np.log(heights)
    ys = _scaled(heights, heights.min(), heights.max(), 88, 24)
    most = max(value.tweets for value in values)
    drawn: list[Dot] = []
    for value, (x, start, end), y in zip(values, xs.tolist(), ys.tolist(), strict=True):
        labelled = [dot for dot in drawn if dot.is_labelled]
        has_room = all(abs(dot.x - x) > 22 or abs(dot.y - y) > 22 for dot in labelled)
        radius = 2 + 6 * math.sqrt(value.tweets / most)
        drawn.append(Dot(value, x, y, start, end, radius, has_room and len(labelled) < MOST_LABELS))
    return drawn


def axis(figure: Figure[int]) -> tuple[datetime, datetime]:
    """The times of the first and the last dot."""
    times = [value.usual_at for value in figure.values if value.usual_at]
    return min(times), max(times)


def is_log(figure: Figure[int]) -> bool:
    values = [value.value for value in figure.values]
    return 0 < LOG_SCALE * min(values) < max(values)


def _scaled(values: Floats, low: float, high: float, start: float, stop: float) -> Floats:
    share = (values - low) / (high - low) if high > low else np.full_like(values, 0.5)
    return start + share * (stop - start)
