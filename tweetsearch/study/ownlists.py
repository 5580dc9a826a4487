"""An own system's side of a study: the matches that it is given, and the lists that it gave."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.search.ownsystems.files import OwnSystem, quoted
from tweetsearch.search.searches import Search
from tweetsearch.study.models import Study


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
    tweets = [matches[each] for each in ranked.ids if each in matches]
    tweets = (tweets or [Record("", text) for text in ranked.texts])[: study.list_length]
    if unknown := [each for each in ranked.ids if each not in matches]:
        remark = f"Unknown id in “{name}”: no match has {quoted(unknown)}"
        return Listing(tweets, remark, is_faulty=True)
    if ranked.texts and study.expands(name):
        remark = f"“{name}” gave texts, which have no similar results. Choose another mode"
        return Listing(tweets, remark, is_faulty=True)
    if len(tweets) < study.list_length:
        return Listing(tweets, f"Short list: “{name}” gave {len(tweets)} of {study.list_length}")
    return Listing(tweets)


def _matches(search: Search, ids: list[str]) -> dict[str, Record]:
    """Those of these tweets that match, or that a match retweets."""
    named = Tweet.objects.filter(collection__in=search.collections, external_id__in=ids).values(
        "pk"
    )
    found = search.tweets().filter(Q(pk__in=named) | Q(original__in=named))
    keys = {pk for row in found.values_list("pk", "original") for pk in row if pk}
    wanted = list(keys.intersection(named.values_list("pk", flat=True)))
    return {tweet.id: tweet for tweet in Tweet.objects.records(wanted).values()}
