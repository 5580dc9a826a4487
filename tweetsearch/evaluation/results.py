"""Score sets of topics, and say how sure each gain over a baseline is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from statistics import fmean

import numpy as np

from summarizer.arrays import Floats
from tweetsearch.evaluation.scoring import (
    ABLATIONS,
    BASELINE,
    MEASURES,
    SIZES,
    Method,
    Scorer,
    Scores,
    all_systems,
    at,
)
from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.systems import SYSTEMS

Sets = Mapping[str, Sequence[Topic]]
Row = dict[str, float | None]
Results = dict[str, dict[str, Row]]
"""By method, then by set, then by column."""
Progress = Callable[[int, int, str], None]

MACRO = "macro"
"""Stands where a set's name does, for the mean over sets."""
FEWEST_TOPICS = 10
"""With fewer, a bootstrap interval is too narrow to be believed."""
RESAMPLES = 10_000
_AT_A_TIME = 500

COLUMNS = (
    "topics",
    "overlap",
    *MEASURES,
    *(f"{measure}_gain{end}" for measure in MEASURES for end in ("", "_low", "_high")),
    *(at(size, n) for n in (1, 2) for size in SIZES),
)


def evaluate(
    sets: Sets,
    methods: Mapping[str, Method],
    *,
    baseline: Method = SYSTEMS[BASELINE],
    sizes: Sequence[int] = SIZES,
    seed: int = 0,
    progress: Progress = lambda done, total, note: None,
) -> Results:
    """As in the paper, M is varied over `sizes` for all methods but the ablations."""
    scores: dict[str, dict[str, list[Scores]]] = {m: {name: [] for name in sets} for m in methods}
    base: dict[str, list[Scores]] = {name: [] for name in sets}
    topics = [(name, topic) for name in sets for topic in sets[name]]
    for done, (name, topic) in enumerate(topics):
        progress(done, len(topics), f"Scoring topic {done + 1:,} of {len(topics):,}")
        scorer = Scorer(topic, seed)
        base[name].append(scorer.scores(baseline))
        for label, method in methods.items():
            varied = () if label in ABLATIONS else sizes
            scores[label][name].append(scorer.scores(method, varied))
    results = {label: _rows(sets, scores[label], base, seed) for label in methods}
    for label in methods.keys() - ABLATIONS:
        for row, n, size in product(results[label].values(), (1, 2), sizes):
            row.setdefault(at(size, n), None)  # An own system's list was too short.
    return results


def in_order(results: Results) -> list[str]:
    """The methods in their usual order, which results stored as JSON do not keep."""
    return sorted(results, key=[*all_systems(), *sorted(results)].index)


def as_table(results: Results) -> Iterator[Sequence[object]]:
    """A header, and a row for each method and set."""
    yield "method", "set", *COLUMNS
    for method in in_order(results):
        for name, row in results[method].items():
            yield method, name, *map(row.get, COLUMNS)


def _rows(
    sets: Sets, scores: dict[str, list[Scores]], base: dict[str, list[Scores]], seed: int
) -> dict[str, Row]:
    gains = {name: _matrix(scores[name]) - _matrix(base[name]) for name in sets}
    means = {name: _mean(scores[name]) for name in sets}
    rows = {name: _facts([sets[name]]) | means[name] | _gains([gains[name]], seed) for name in sets}
    overall = _facts(list(sets.values())) | _mean(list(means.values()))
    return rows | {MACRO: overall | _gains(list(gains.values()), seed)}


def _facts(sets: list[Sequence[Topic]]) -> Row:
    known = ([topic.overlap for topic in topics if topic.overlap is not None] for topics in sets)
    overlaps = [fmean(values) for values in known if values]
    return {"topics": sum(map(len, sets)), "overlap": fmean(overlaps) if overlaps else None}


def _mean(scores: list[Scores]) -> Scores:
    """Of the scores that all have."""
    shared = (name for name in scores[0] if all(name in each for each in scores))
    return {name: fmean(each[name] for each in scores) for name in shared}


def _matrix(scores: list[Scores]) -> Floats:
    return np.array([[each[measure] for measure in MEASURES] for each in scores])


def _gains(sets: list[Floats], seed: int) -> Row:
    mean = np.mean([gains.mean(axis=0) for gains in sets], axis=0).tolist()
    enough = min(map(len, sets)) >= FEWEST_TOPICS
    low, high = interval(sets, seed).tolist() if enough else [[None] * len(MEASURES)] * 2
    return {
        f"{measure}_gain{end}": values[column]
        for column, measure in enumerate(MEASURES)
        for end, values in (("", mean), ("_low", low), ("_high", high))
    }


def interval(sets: list[Floats], seed: int) -> Floats:
    """The ends of the 95% percentile bootstrap interval for each column's mean over sets.

    A set has a row for each topic, and is resampled on its own. Rows that hold differences between
    two methods make the interval a paired one.
    """
    chance = np.random.default_rng(seed)

    def resampled_means(rows: Floats) -> Floats:
        shape = _AT_A_TIME, len(rows)
        batches = (chance.integers(len(rows), size=shape) for _ in range(RESAMPLES // _AT_A_TIME))
        return np.concatenate([rows[batch].mean(axis=1) for batch in batches])

    means = np.mean([resampled_means(rows) for rows in sets], axis=0)
    ends: Floats = np.quantile(means, [0.025, 0.975], axis=0)
    return ends
