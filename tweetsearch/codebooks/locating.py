"""Find the stored tweet that an item was frozen from, even after its file was loaded again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tweetsearch.corpus.backends import keyed
from tweetsearch.corpus.finding.piles import raw_rows
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.removing.fingerprints import text_hash
from tweetsearch.corpus.rownumbers import possible_ids, with_free_id
from tweetsearch.search.computing import computed
from tweetsearch.search.searches import Search


class Frozen(NamedTuple):
    """What an item remembers of its tweet."""

    id: str
    text: str
    author: str

    @property
    def record(self) -> Record:
        return Record(self.id, self.text)


def locate(collection: Collection, wanted: Sequence[Frozen]) -> dict[Frozen, int]:
    """Each tweet's primary key, by its id or else by its text. Some may be gone."""
    found = _by_id(collection, wanted)
    if lost := [tweet for tweet in wanted if tweet not in found]:
        found |= _by_text(collection, lost, taken=set(found.values()))
    return found


def with_ids(collection: Collection, ids: Iterable[str]) -> dict[str, int]:
    """The primary keys of the tweets with these ids.

    An original that no file listed is never a match, so its first retweet stands for it.
    """
    storable = [tweet_id for tweet_id in ids if "\0" not in tweet_id]
    tweets = Tweet.objects.filter(keyed(Tweet, "external_id", storable, collection.pk))
    retweets = Tweet.objects.filter(original__in=tweets.filter(listed=False), listed=True)
    first = dict(sorted(raw_rows(retweets, "original__external_id", "pk"), reverse=True))
    return first | dict(raw_rows(tweets.filter(listed=True), "external_id", "pk"))


def _by_id(collection: Collection, wanted: Sequence[Frozen]) -> dict[Frozen, int]:
    ids = {each for tweet in wanted for each in possible_ids(tweet.record)}
    tweets = Tweet.objects.filter(keyed(Tweet, "external_id", ids, collection.pk))
    rows = raw_rows(tweets, "external_id", "text", "pk")
    holders = {tweet_id: Record(tweet_id, text) for tweet_id, text, _ in rows}
    keys = {tweet_id: pk for tweet_id, _, pk in rows}
    # A row number may have passed to another file's tweet.
    own_ids = {tweet: with_free_id(tweet.record, holders.get).id for tweet in wanted}
    return {tweet: keys[own_id] for tweet, own_id in own_ids.items() if own_id in keys}


def _by_text(collection: Collection, lost: list[Frozen], taken: set[int]) -> dict[Frozen, int]:
    """A made-up id changes when a file is read with other columns, or in another encoding."""
    hashes = {tweet: text_hash(tweet.text) for tweet in lost}
    copies = _copies(Search("", [collection]), sorted(set(hashes.values())))
    found = {}
    for tweet, key in hashes.items():
        if free := [(author != tweet.author, pk) for pk, author in copies[key] if pk not in taken]:
            found[tweet] = min(free)[1]
            taken.add(found[tweet])
    return found


@computed
def _copies(everything: Search, hashes: list[str]) -> dict[str, list[tuple[int, str]]]:
    """The primary key and author of each tweet with one of these texts. This reads every tweet."""
    copies: dict[str, list[tuple[int, str]]] = {key: [] for key in hashes}
    rows = everything.tweets().values_list("pk", "text", "author__handle")
    for pk, text, author in rows.iterator():
        copies.get(text_hash(text), []).append((pk, author or ""))
    return copies
