"""What a rater sees when, and on which side. It all follows from the study's seed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from tweetsearch.study.models import Pair, Rater, Role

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
    """Sides alternate over the queries and over the raters, so that both are balanced."""
    assert rater.turn is not None
    seed, pairs = rater.study.seed, list(rater.study.pairs.all())
    queries = [pair for pair in pairs if not pair.is_check]
    checks = [pair for pair in pairs if pair.is_check]
    alternating = enumerate([*shuffled(queries, seed, "sides"), *checks], rater.turn)
    left = {pair: Role(place % 2) for place, pair in alternating}

    order = shuffled(queries, seed, "order", rater.turn)
    for place, check in enumerate(checks):  # Evenly spread, and never first.
        order.insert(place + max(1, (place + 1) * len(queries) // (len(checks) + 1)), check)
    return [Step(number, pair, left[pair]) for number, pair in enumerate(order, 1)]
