"""An own system's side of a study: the matches that it is given, and the lists that it gave."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.search.ownsystems.files import OwnSystem, quoted
from tweetsearch.search.searches import Search
from tweetsearch.search.systems import without_repeats
from tweetsearch.study.models import Study

BATCH_SIZE = 100


@dataclass(frozen=True)
class Listing:
    """What a system gave for a query. A text is a record without an id."""

    tweets: list[Record]
    remark: str = ""
    is_faulty: bool = False


def query_lines(study: Study, collection: Collection) -> Iterator[str]:
    """Each query with all its matches, as a line of a topic file, in small pieces."""
    for query in study.queries.splitlines():
        yield f'{{"topic": {json.dumps(query)}, "size": {study.list_length}, "tweets": ['
        for place, tweet in enumerate(exporting.records(Search(query, [collection]).tweets())):
            yield ", " * bool(place) + json.dumps(tweet.as_json())
        yield "]}\n"


def listing(study: Study, name: str, system: OwnSystem, search: Search) -> Listing:
    if not (ranked := system.list_for(search.query)):
        return Listing([], f"“{name}” has no list for it", is_faulty=True)
    matches = _matches(search, ranked.ids)
    given = chain(
        _records([matches[each] for each in ranked.ids if each in matches]),
        (Record("", text) for text in ranked.texts),
    )
    tweets = list(islice(without_repeats(given), study.list_length))
    if unknown := [each for each in ranked.ids if each not in matches]:
        remark = f"Unknown id in “{name}”: no match has {quoted(unknown)}"
        return Listing(tweets, remark, is_faulty=True)
    if ranked.texts and study.expands(name):
        remark = f"“{name}” gave texts, which have no similar results. Choose another mode"
        return Listing(tweets, remark, is_faulty=True)
    if len(tweets) < study.list_length:
        return Listing(tweets, f"Short list: “{name}” gave {len(tweets)} of {study.list_length}")
    return Listing(tweets)


def _matches(search: Search, ids: list[str]) -> dict[str, int]:
    """The primary keys of those of these tweets that match, or that a match retweets."""
    if not ids:
        return {}
    keys = {pk for row in search.tweets().values_list("pk", "original").iterator() for pk in row}
    stored = Tweet.objects.with_ids([pk for pk in keys if pk]).values_list("external_id", "pk")
    wanted = set(ids)
    return {tweet_id: pk for tweet_id, pk in stored.iterator() if tweet_id in wanted}


def _records(keys: list[int]) -> Iterator[Record]:
    """Fetched as needed: a system may rank every match, and a list shows few."""
    for start in range(0, len(keys), BATCH_SIZE):
        records = Tweet.objects.records(batch := keys[start : start + BATCH_SIZE])
        yield from (records[pk] for pk in batch if pk in records)
