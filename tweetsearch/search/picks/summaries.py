"""A search's summary in terms of stored tweets: its picks, their groups and their neighbours."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from summarizer import Neighbour, Pick, Summary
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.matching import NotAMatch, pile_of, summarized
from tweetsearch.search.searches import Search

NEIGHBOURS = 10


def summary(search: Search) -> Summary[int]:
    """Its tweets are primary keys. `with_records` gives those that are to be shown."""
    return summarized(search).summary


def picks(search: Search) -> list[Pick[Record]]:
    return with_records(summary(search).picks)


def with_records(chosen: Iterable[Any]) -> list[Any]:
    """Picks or neighbours, with their posts. One that was removed a moment ago is left out."""
    items = list(chosen)
    picks = (item for item in items if isinstance(item, Pick) and item.named_in is not None)
    named_in: list[Any] = [(pick.tweet, pick.named_in) for pick in picks]
    records = posts((item.tweet for item in items), named_in)
    return [replace(item, tweet=records[item.tweet]) for item in items if item.tweet in records]


def posts(keys: Iterable[int], named_in: Sequence[tuple[int, int]] = ()) -> dict[int, Record]:
    """What cards show for these primary keys: for a retweet, its original."""
    records = Tweet.objects.records([int(pk) for pk in chain(keys, *named_in)])
    return credited({pk: record.unwrapped() for pk, record in records.items()}, named_in)


def credited(posts: dict[int, Record], named_in: Iterable[tuple[int, int]]) -> dict[int, Record]:
    """`named_in` pairs posts that have no author with copies that name one."""
    return posts | {
        key: replace(posts[key], author=posts[copy].author, first_seen=True)
        for key, copy in named_in
        if key in posts and copy in posts
    }


def group(search: Search, pick: Pick[Any]) -> TweetQuerySet:
    """The matches that a pick stands for."""
    return summarized(search).grouping.tweets(pick.index)


def find_pick(search: Search, tweet_id: str, hashed: str = "") -> Pick[Record]:
    sources = _sources(search, tweet_id, hashed)
    found: list[Pick[Record]] = with_records(p for p in summary(search).picks if p.tweet in sources)
    if found:
        return found[0]
    raise NotAMatch("That tweet is not in this summary.")


def similar(
    search: Search, tweet_id: str, hashed: str = ""
) -> tuple[Record, list[Neighbour[Record]]]:
    """One of the matches, and those nearest to it, nearest first."""
    sources = _sources(search, tweet_id, hashed)
    near = sources and (_kept(search, sources) or _nearest(search, sources))
    if near and (own := with_records(near[:1])):
        return own[0].tweet, with_records(near[1:])
    raise NotAMatch("That tweet is not among the matches.")


def _kept(search: Search, sources: list[int]) -> list[Neighbour[int]]:
    """As `_nearest`, from a cached summary, which has the neighbours of its first picks."""
    if cached := summarized.if_cached(search):
        for pick in cached.summary.picks[: cached.with_neighbours]:
            if pick.tweet in sources:
                return [Neighbour(pick.tweet, 1), *cached.summary.similar(pick, NEIGHBOURS)]
    return []


@computed_for_any_method
def _nearest(search: Search, sources: list[int]) -> list[Neighbour[int]]:
    """The first of these tweets that is among the matches, and then its neighbours."""
    pile = pile_of(search)
    return [
        Neighbour(int(pile.source_ids[position]), similarity)
        for own in np.flatnonzero(np.isin(pile.source_ids, sources))[:1].tolist()
        for position, similarity in [(own, 1), *pile.pool.neighbours(own, NEIGHBOURS)]
    ]


def _sources(search: Search, tweet_id: str, hashed: str) -> list[int]:
    """The primary keys of the tweet with this id, or of its original, in each collection."""
    stored = Tweet.objects.filter(collection__in=search.collections, external_id=tweet_id)
    return sorted(
        tweet.original_id or tweet.pk
        for tweet in stored.for_records()
        if hashed in ("", tweet.record().text_hash)
    )
