"""What a rater sees when, and on which side. It all follows from the study's seed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from tweetsearch.study.models import Pair, Rater, Role, Study

T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    number: int
    pair: Pair
    left: Role


def shuffled(items: Sequence[T], *seed: object) -> list[T]:
    """By hashing: `random.shuffle` may change with Python, and a study outlasts an upgrade."""
    places = range(len(items))
    keys = [hashlib.sha256(repr((*seed, place)).encode()).digest() for place in places]
    return [items[place] for place in sorted(places, key=keys.__getitem__)]


def steps(rater: Rater) -> list[Step]:
    assert rater.turn is not None
    return _steps(rater.study, rater.study.launched_at, rater.turn)


# A launch fixes the pairs, so a vote need not fetch and shuffle them again.
@lru_cache(maxsize=16)
def _pairs(study: Study, launched_at: datetime) -> list[Pair]:
    return list(study.pairs.all())


@lru_cache(maxsize=256)
def _steps(study: Study, launched_at: datetime, turn: int) -> list[Step]:
    """Sides alternate over the queries and over the raters, so that both are balanced."""
    seed, pairs = study.seed, _pairs(study, launched_at)
    queries = [pair for pair in pairs if not pair.is_check]
    checks = [pair for pair in pairs if pair.is_check]
    alternating = enumerate([*shuffled(queries, seed, "sides"), *checks], turn)
    left = {pair: Role(place % 2) for place, pair in alternating}

    order = shuffled(queries, seed, "order", turn)
    for place, check in enumerate(checks):  # Evenly spread, and never first.
        order.insert(place + max(1, (place + 1) * len(queries) // (len(checks) + 1)), check)
    return [Step(number, pair, left[pair]) for number, pair in enumerate(order, 1)]
