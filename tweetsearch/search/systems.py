"""The systems: all that gives a ranked list for a search or a topic.

An entry in `SYSTEMS` is offered in Side by side, in studies and by `evaluate`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import TypeVar

from django.db.models.functions import Coalesce

from summarizer import METHODS, Options, Tweet
from summarizer.text.retweets import before_cut, split_retweet
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.models import Tweet as StoredTweet
from tweetsearch.corpus.models import TweetQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.matching import matches
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search

Post = TypeVar("Post", Tweet, Record)

BATCH_SIZE = 2000


@dataclass(frozen=True)
class Baseline:
    """A plain rule to compare summaries with."""

    label: str
    order: Callable[[Iterable[Tweet], Random], Iterable[Tweet]]
    """Gets the tweets newest first, and gives them best first."""
    distinct: bool = False
    """Whether to leave out a tweet that repeats a better one."""
    draws: int = 1
    """Over how many lists to average a score, if the order is left to chance."""

    def ranked(self, newest_first: Iterable[Tweet], size: int, chance: Random) -> list[Tweet]:
        ordered = self.order(newest_first, chance)
        return list(islice(without_repeats(ordered) if self.distinct else ordered, size))


def _newest(tweets: Iterable[Tweet], chance: Random) -> Iterable[Tweet]:
    return tweets


def _most_retweeted(tweets: Iterable[Tweet], chance: Random) -> list[Tweet]:
    """By the platform's count or the retweets among the tweets, whichever is larger."""
    # The retweets of one tweet share a text, whether or not their file named the original.
    said = [(tweet, _said(tweet)) for tweet in _oldest_first(tweets)]
    seen = Counter(text for tweet, text in said if tweet.retweet_of or text != tweet.text)
    said.sort(key=lambda each: -max(each[0].retweets or 0, seen[each[1]]))
    return [tweet for tweet, _ in said]


def _longest(tweets: Iterable[Tweet], chance: Random) -> list[Tweet]:
    return sorted(_oldest_first(tweets), key=lambda tweet: -len(tweet.text))


def _shuffled(tweets: Iterable[Tweet], chance: Random) -> list[Tweet]:
    ordered = _oldest_first(tweets)
    return chance.sample(ordered, len(ordered))


System = Options | Baseline
SYSTEMS: dict[str, System] = {
    **METHODS,
    "newest": Baseline("Newest first", _newest),
    "newest-distinct": Baseline("Newest first without duplicates", _newest, distinct=True),
    "most-retweeted": Baseline("Most retweeted", _most_retweeted, distinct=True),
    "longest": Baseline("Longest first", _longest),
    "random": Baseline("Random", _shuffled, draws=10),
}


def methods() -> dict[str, Options]:
    """The systems that make a summary."""
    return {name: system for name, system in SYSTEMS.items() if isinstance(system, Options)}


def label(name: str) -> str:
    if isinstance(system := SYSTEMS[name], Baseline):
        return system.label
    spelled = {"paper": "The paper’s", "lexrank": "LexRank"}
    return spelled.get(name) or name.replace("+", " + ").capitalize()


def results(name: str, search: Search, size: int, distinct: bool = False) -> list[Record]:
    """A system's list for a search. With `distinct`, no baseline repeats a text."""
    if isinstance(system := SYSTEMS[name], Options):
        picks = summaries.picks(replace(search, options=system, size=size))
        return [pick.tweet for pick in picks]
    keys = _ranked(search, name, size, distinct)
    records = StoredTweet.objects.records(keys)
    found = [records[pk] for pk in keys if pk in records]
    return [tweet.unwrapped() for tweet in found] if system.distinct else found


@computed_for_any_method
def _ranked(search: Search, name: str, size: int, distinct: bool = False) -> list[int]:
    baseline = SYSTEMS[name]
    assert isinstance(baseline, Baseline)
    baseline = replace(baseline, distinct=distinct or baseline.distinct)
    best = baseline.ranked(_newest_first(matches(search)), size, Random(search.query))
    return [int(tweet.id) for tweet in best]


def _newest_first(matches: TweetQuerySet) -> Iterator[Tweet]:
    """With primary keys for ids. They are fetched as needed, since some rules need few."""
    keys = list(matches.newest_first().values_list("pk", flat=True))
    retweets = Coalesce("original__retweets", "retweets")
    columns = "pk", "text", "author__handle", "followers", retweets, "original"
    for start in range(0, len(keys), BATCH_SIZE):
        batch = keys[start : start + BATCH_SIZE]
        rows = {row[0]: row for row in StoredTweet.objects.with_ids(batch).values_list(*columns)}
        for pk, text, author, followers, count, original in filter(None, map(rows.get, batch)):
            yield Tweet(str(pk), text, author, followers, count, original and str(original))


def _oldest_first(newest_first: Iterable[Tweet]) -> list[Tweet]:
    return list(newest_first)[::-1]


def _said(tweet: Tweet | Record) -> str:
    return split_retweet(tweet.text)[1]


def without_repeats(tweets: Iterable[Post]) -> Iterator[Post]:
    """Without those that have an earlier one's words, whoever is retweeted or linked to."""
    kept: list[_Wording] = []
    for tweet in tweets:
        text = _said(tweet)
        words = tokens.words(tokens.LINK.sub(" ", text)) or [text]
        new = _Wording(words, len(words) > 3 and before_cut(text) != text)
        if not any(new.repeats(old) or old.repeats(new) for old in kept):
            kept.append(new)
            yield tweet


@dataclass(frozen=True)
class _Wording:
    words: list[str]
    is_cut: bool

    def repeats(self, other: "_Wording") -> bool:
        """Whether it has the other's words, or their beginning if it was cut short."""
        if self.is_cut:
            return self.words[:-1] == other.words[: len(self.words) - 1]
        return self.words == other.words
