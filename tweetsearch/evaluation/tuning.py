"""Choose λ, ε and β on a few topics, and see on the others whether that helped (section 6.1)."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import Any

from summarizer import Options
from tweetsearch.evaluation.results import Progress, Sets
from tweetsearch.evaluation.scoring import Scorer
from tweetsearch.evaluation.topics import Topic

Grid = Mapping[str, Sequence[float]]

GRID: Grid = {
    "damping": (0.5, 0.7, 0.85, 0.95),
    "epsilon": (0.1, 0.2, 0.3, 0.5, 0.8),
    "beta": (1, 2, 5, 10, 20),
}
MAX_SETTINGS = 2_000
DEVELOPMENT_SHARE = 0.1
"""The paper's 10 topics of 100."""


def split(sets: Sets, count: int | None, seed: int) -> tuple[Sets, Sets]:
    """`count` topics for development, drawn from all sets alike, and the rest."""
    places = [(name, index) for name in sorted(sets) for index in range(len(sets[name]))]
    if count is None:
        count = max(1, round(DEVELOPMENT_SHARE * len(places)))
    if not 0 < count < len(places):
        raise ValueError(
            f"Tuning needs a topic to tune on and another to report on, but {count:,} of "
            f"{len(places):,} would go to development."
        )
    drawn = set(random.Random(seed).sample(places, count))
    development: dict[str, list[Topic]] = {}
    rest: dict[str, list[Topic]] = {}
    for name, topics in sets.items():
        for index, topic in enumerate(topics):
            (development if (name, index) in drawn else rest).setdefault(name, []).append(topic)
    return development, rest


def settings(start: Options, grid: Grid) -> list[Options]:
    """`start` and every point of the grid, those that change the least first."""
    points = list(product(*grid.values()))
    if len(points) > MAX_SETTINGS:
        raise ValueError(f"The grid has {len(points):,} settings; the most is {MAX_SETTINGS:,}.")
    changes: list[dict[str, Any]] = [dict(zip(grid, point, strict=True)) for point in points]
    changes.sort(key=lambda change: sum(getattr(start, name) != change[name] for name in change))
    return list(dict.fromkeys([start, *(replace(start, **change) for change in changes)]))


def search(
    development: Sets, candidates: Sequence[Options], measure: str, progress: Progress
) -> list[tuple[Options, float]]:
    """Each candidate with its mean over the topics, best first. A tie goes to the earlier one."""
    scorers = [Scorer(topic) for topics in development.values() for topic in topics]
    trials = []
    for done, options in enumerate(candidates):
        progress(done, len(candidates), f"Trying setting {done + 1:,} of {len(candidates):,}")
        trials.append((options, fmean(scorer.scores(options)[measure] for scorer in scorers)))
    return sorted(trials, key=lambda trial: -trial[1])
