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
        ends = ((line.method, line.points[0].value, line.points[-1].value) for line in self.lines)
        trends = "; ".join(f"{method} {first:.2f} to {last:.2f}" for method, first, last in ends)
        return f"{self.title}, from M = {SIZES[0]} to {SIZES[-1]}: {trends}."


def chart(rows: dict[str, Row], n: int) -> Chart:
    others = [name for name in rows if not isinstance(SYSTEMS.get(name), Baseline)]
    styles = {name: name for name in STYLED if name in rows}
    styles |= zip([name for name in others if name not in styles], cycle(OTHER_STYLES))
    values = {method: [rows[method][at(size, n)] or 0 for size in SIZES] for method in styles}
    tenths = max(1, math.ceil(10 * max(map(max, values.values()))))
    x_ticks = {size: f"{(size - SIZES[0]) / (SIZES[-1] - SIZES[0]):.1%}" for size in SIZES}

    def y(value: float) -> str:
        return f"{1 - 10 * value / tenths:.1%}"

    lines = [
        Line(
            method,
            styles[method],
            [Point(x_ticks[m], y(v), m, v) for m, v in zip(SIZES, scores, strict=True)],
        )
        for method, scores in values.items()
    ]
    y_ticks = {f"{tenth / 10:.1f}": y(tenth / 10) for tenth in range(tenths + 1)}
    return Chart(f"ROUGE-{n} against M", lines, x_ticks, y_ticks)
