"""The summary of a search, the matches that each pick stands for, and a tweet's neighbours."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

import summarizer
from tweetsearch.corpus.features import fold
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

    def index_of(self, stored_ids: list[int]) -> int | None:
        """Where the pick that has one of these primary keys ranks."""
        found = (index for index, entry in enumerate(self.entries) if entry["id"] in stored_ids)
        return next(found, None)


class NotAMatch(LookupError):
    def __init__(self, message: str = "That tweet is not among the matches.") -> None:
        super().__init__(message)


def summary(search: Search) -> Summary:
    return Summary(**orjson.loads(computed(summarize, "summary", search)))


def matches(search: Search) -> TweetQuerySet:
    """The tweets that the summary is of."""
    return group(search.before(), LEFT_OUT) if search.rest else search.tweets()


def group(search: Search, index: int) -> TweetQuerySet:
    """The matches that a pick stands for, or with `LEFT_OUT`, that none does."""
    members = np.frombuffer(computed(summarize, "members", search), MEMBER)
    return Tweet.objects.with_ids(members["id"][members["group"] == index].tolist())


def find(search: Search, tweet_id: str) -> tuple[Record, list[int]]:
    """The post with this id or retweeted under it, and its primary key in each collection."""
    stored = Tweet.objects.filter(collection__in=search.collections, external_id=tweet_id)
    if not (found := list(stored.for_records().order_by("pk"))):
        raise NotAMatch
    return found[0].record().unwrapped(), [tweet.original_id or tweet.pk for tweet in found]


def similar(search: Search, stored_ids: list[int]) -> list[Neighbour]:
    """The nearest matches to a tweet that `find` found, nearest first."""
    pairs = _neighbours_of_pick(search, stored_ids)
    if pairs is None:
        pairs = orjson.loads(computed(neighbours, "pairs", search.without_method(), stored_ids))
    if pairs is None:
        raise NotAMatch
    records = Tweet.objects.records([pk for pk, _ in pairs])
    return [Neighbour(records[pk].unwrapped(), value) for pk, value in pairs if pk in records]


def summarize(run: Run, search: Search) -> dict[str, bytes]:
    folded = fold(matches(search))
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
    near = {
        str(folded.source_ids[position]): [
            (int(folded.source_ids[other]), similarity)
            for other, similarity in ranking.neighbours(position, NEIGHBOURS)
        ]
        for position in ranking.picks[: USUAL_SIZES[-1]]
    }
    return {
        "summary": orjson.dumps(Summary(len(members), remainder, max(sizes, default=0), entries)),
        "neighbours": orjson.dumps(near),
        "members": members.tobytes(),
    }


def neighbours(run: Run, search: Search, stored_ids: list[int]) -> dict[str, bytes]:
    folded = fold(matches(search))
    pairs = None
    if len(positions := np.flatnonzero(np.isin(folded.source_ids, stored_ids))):
        found = summarizer.nearest(folded.packed, int(positions[0]), NEIGHBOURS)
        pairs = [(int(folded.source_ids[other]), similarity) for other, similarity in found]
    return {"pairs": orjson.dumps(pairs)}


def _neighbours_of_pick(search: Search, stored_ids: list[int]) -> Any:
    near = orjson.loads(if_cached(summarize, "neighbours", search) or b"{}")
    return next((near[str(pk)] for pk in stored_ids if str(pk) in near), None)
