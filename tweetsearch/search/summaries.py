"""The summary of a search, the matches that each pick stands for, and a tweet's neighbours."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from django.db.models.functions import Coalesce

import summarizer
from tweetsearch.corpus.features import Matches, fetch_matches
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.jobs.running import Run
from tweetsearch.search.computing import computed, if_cached
from tweetsearch.search.searches import USUAL_SIZES, Search

NEIGHBOURS = 10
LEFT_OUT = -1
MEMBER = np.dtype([("id", "<i8"), ("group", "<i2")])


@dataclass(frozen=True)
class Pick:
    tweet: Record
    index: int
    score: float
    stands_for: int
    reasons: summarizer.Reasons


@dataclass(frozen=True)
class Neighbour:
    tweet: Record
    similarity: float

    @property
    def is_close(self) -> bool:
        return self.similarity >= summarizer.GROUP_SIMILARITY


@dataclass(frozen=True)
class Summary:
    matches: int
    remainder: int
    largest_group: int
    entries: list[dict[str, Any]]
    """The picks in rank order, as cached. Only those shown are turned into records."""

    @property
    def size(self) -> int:
        return len(self.entries)

    @property
    def share(self) -> float:
        """How much of the matches the picks stand for."""
        return 1 - self.remainder / self.matches if self.matches else 0

    def picks(self, start: int = 0, stop: int | None = None) -> list[Pick]:
        wanted = self.entries[start:stop]
        records = Tweet.objects.records([entry["id"] for entry in wanted])
        return [
            Pick(
                tweet=records[entry["id"]].unwrapped(),
                index=index,
                score=entry["score"],
                stands_for=entry["stands_for"],
                reasons=summarizer.Reasons(**entry["reasons"]),
            )
            for index, entry in enumerate(wanted, start)
            if entry["id"] in records
        ]


class NotAMatch(LookupError):
    """A search does not have the tweet that was asked about."""


def summary(search: Search) -> Summary:
    return Summary(**orjson.loads(computed(summarize, "summary", search)))


def matches(search: Search) -> TweetQuerySet:
    """The tweets that the summary is of."""
    return group(search.before(), LEFT_OUT) if search.rest else search.tweets()


def group(search: Search, index: int) -> TweetQuerySet:
    """The matches that a pick stands for, or with `LEFT_OUT`, that none does."""
    members = np.frombuffer(computed(summarize, "members", search), MEMBER)
    return Tweet.objects.with_ids(members["id"][members["group"] == index].tolist())


def find_pick(search: Search, tweet_id: str) -> Pick:
    found, sources = summary(search), _sources(search, tweet_id)
    for index, entry in enumerate(found.entries):
        if entry["id"] in sources and (picks := found.picks(index, index + 1)):
            return picks[0]
    raise NotAMatch("That tweet is not in this summary.")


def similar(search: Search, tweet_id: str) -> tuple[Record, list[Neighbour]]:
    """One of the matches, and those nearest to it, nearest first."""
    sources = _sources(search, tweet_id)
    near = orjson.loads(if_cached(summarize, "neighbours", search) or b"{}")
    if sources and not any(str(pk) in near for pk in sources):
        near = orjson.loads(computed(neighbours, "neighbours", search.without_method(), sources))
    own = next((pk for pk in sources if str(pk) in near), 0)
    pairs = near.get(str(own), [])
    records = Tweet.objects.records([own, *(pk for pk, _ in pairs)])
    if own not in records:
        raise NotAMatch("That tweet is not among the matches.")
    found = [Neighbour(records[pk].unwrapped(), value) for pk, value in pairs if pk in records]
    return records[own].unwrapped(), found


def summarize(run: Run, search: Search) -> dict[str, bytes]:
    folded = fetch_matches(matches(search))
    run.progress(1, 3, f"Ranking {len(folded.match_ids):,} tweets")
    size = search.summary_size(len(folded.packed))
    ranking = summarizer.rank(folded.packed, search.options, size, folded.copies)
    run.progress(2, 3, "Finding what each pick stands for")

    members = np.empty(len(folded.match_ids), MEMBER)
    members["id"], members["group"] = folded.match_ids, ranking.groups[folded.source_of]
    remainder, *sizes = np.bincount(members["group"] + 1, minlength=len(ranking.picks) + 1).tolist()
    entries = [
        {
            "id": int(folded.source_ids[position]),
            "score": float(ranking.scores[position]),
            "stands_for": sizes[index],
            "reasons": ranking.reasons(index),
        }
        for index, position in enumerate(ranking.picks)
    ]
    picks = ranking.picks[: USUAL_SIZES[-1]]
    near = {position: ranking.neighbours(position, NEIGHBOURS) for position in picks}
    return {
        "summary": orjson.dumps(Summary(len(members), remainder, max(sizes, default=0), entries)),
        "neighbours": _by_primary_key(near, folded),
        "members": members.tobytes(),
    }


def neighbours(run: Run, search: Search, sources: list[int]) -> dict[str, bytes]:
    folded = fetch_matches(matches(search))
    positions = np.flatnonzero(np.isin(folded.source_ids, sources))[:1].tolist()
    near = {place: summarizer.nearest(folded.packed, place, NEIGHBOURS) for place in positions}
    return {"neighbours": _by_primary_key(near, folded)}


def _sources(search: Search, tweet_id: str) -> list[int]:
    """The primary keys of the tweet with this id, or of its original, in each collection."""
    stored = Tweet.objects.filter(collection__in=search.collections, external_id=tweet_id)
    return sorted(stored.values_list(Coalesce("original", "pk"), flat=True))


def _by_primary_key(near: dict[int, list[tuple[int, float]]], folded: Matches) -> bytes:
    ids = folded.source_ids
    return orjson.dumps(
        {
            str(ids[position]): [(int(ids[other]), similarity) for other, similarity in pairs]
            for position, pairs in near.items()
        }
    )
