"""ROUGE against M, laid out for SVG. Places are percentages, so text keeps its size on a phone."""

import math
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import NamedTuple

from tweetsearch.evaluation.results import Row
from tweetsearch.evaluation.scoring import SIZES, at
from tweetsearch.search.systems import SYSTEMS, Baseline

STYLED = ("random", "longest", "lexrank", "paper", "coverage")
"""These have a line style of their own. Other baselines are left to the tables."""
OTHER_STYLES = ("other-1", "other-2", "other-3")


class Point(NamedTuple):
    x: str
    y: str
    size: int
    value: float


@dataclass(frozen=True)
class Line:
    method: str
    style: str
    points: list[Point]

    @property
    def trend(self) -> str:
        first, last = self.points[0], self.points[-1]
        end = f", where it ends at M = {last.size}" * (last.size < SIZES[-1])
        return f"{self.method} {first.value:.2f} to {last.value:.2f}{end}"

    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


@dataclass(frozen=True)
class Chart:
    title: str
    lines: list[Line]
    x_ticks: dict[int, str]
    y_ticks: dict[str, str]

    @property
    def description(self) -> str:
        trends = "; ".join(line.trend for line in self.lines)
        return f"{self.title}, from M = {SIZES[0]} to {SIZES[-1]}: {trends}."


def chart(rows: dict[str, Row], n: int) -> Chart:
    others = [name for name in rows if not isinstance(SYSTEMS.get(name), Baseline)]
    styles = {name: name for name in STYLED if name in rows}
    styles |= zip([name for name in others if name not in styles], cycle(OTHER_STYLES))
    values = {
        method: {m: value for m in SIZES if (value := rows[method][at(m, n)]) is not None}
        for method in styles
    }
    tenths = max(1, math.ceil(10 * max(max(each.values(), default=0) for each in values.values())))
    x_ticks = {size: f"{(size - SIZES[0]) / (SIZES[-1] - SIZES[0]):.1%}" for size in SIZES}

    def y(value: float) -> str:
        return f"{1 - 10 * value / tenths:.1%}"

    lines = [
        Line(method, styles[method], [Point(x_ticks[m], y(v), m, v) for m, v in scores.items()])
        for method, scores in values.items()
        if scores
    ]
    y_ticks = {f"{tenth / 10:.1f}": y(tenth / 10) for tenth in range(tenths + 1)}
    return Chart(f"ROUGE-{n} against M", lines, x_ticks, y_ticks)
