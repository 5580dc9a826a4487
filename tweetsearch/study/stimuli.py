"""The frozen lists: stored, read back and hashed."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.records import Record
from tweetsearch.study.models import Pair, Slot, Study

TWEET_FIELDS = "id text author author_name created_at followers retweets retweet_of".split()


@dataclass(frozen=True)
class Result:
    tweet: Record
    similar: list[Record] = field(default_factory=list)


Lists = tuple[list[Result], list[Result]]
"""By `Role`."""


def store(pair: Pair, lists: Lists) -> None:
    places = {
        (role, rank, neighbour): tweet
        for role, results in enumerate(lists)
        for rank, result in enumerate(results)
        for neighbour, tweet in enumerate([result.tweet, *result.similar])
    }
    frozen = snapshots.freeze(list(places.values()))
    Slot.objects.bulk_create(
        Slot(pair=pair, role=role, rank=rank, neighbour=neighbour, snapshot=snapshot)
        for (role, rank, neighbour), snapshot in zip(places, frozen, strict=True)
    )


def load(pairs: Sequence[Pair]) -> list[Lists]:
    lists: dict[int, Lists] = {pair.pk: ([], []) for pair in pairs}
    slots = Slot.objects.filter(pair__in=pairs).select_related("snapshot")
    for slot in slots.order_by("rank", "neighbour"):
        results, tweet = lists[slot.pair_id][slot.role], slot.snapshot.record()
        if slot.neighbour:
            results[-1].similar.append(tweet)
        else:
            results.append(Result(tweet))
    return list(lists.values())


def as_json(study: Study) -> list[dict[str, Any]]:
    pairs = list(study.pairs.filter(is_check=False))
    return [
        {
            "item": pair.query,
            "matches": pair.matches,
            "lists": dict(zip(study.systems, map(_list_json, lists), strict=True)),
        }
        for pair, lists in zip(pairs, load(pairs), strict=True)
    ]


def digest(pairs: list[dict[str, Any]]) -> str:
    """The SHA-256 of `as_json`, written with sorted keys and no spaces."""
    text = json.dumps(pairs, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _list_json(results: Iterable[Result]) -> list[dict[str, Any]]:
    return [
        _tweet_json(result.tweet) | {"similar": list(map(_tweet_json, result.similar))}
        for result in results
    ]


def _tweet_json(tweet: Record) -> dict[str, Any]:
    fields = tweet.as_json()
    return {name: fields[name] for name in TWEET_FIELDS}
