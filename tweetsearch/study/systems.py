"""The systems that a study can compare, and the list that each gives for a search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce, Greatest

from summarizer import METHODS
from tweetsearch.corpus import tokens
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import CUT_ENDING, Record
from tweetsearch.search import summaries
from tweetsearch.search.forms import METHOD_LABELS
from tweetsearch.search.searches import Search

BASELINES = {
    "newest": "Newest first",
    "newest-distinct": "Newest first without duplicates",
    "most-retweeted": "Most retweeted",
}
BATCH_SIZE = 200


def labels() -> dict[str, str]:
    return {name: f"{label} summary" for name, label in METHOD_LABELS.items()} | BASELINES


def results(system: str, search: Search, size: int) -> list[Record]:
    match system:
        case "newest":
            return list(
                _records(search.tweets().newest_first().values_list("pk", flat=True)[:size])
            )
        case "newest-distinct":
            newest = search.tweets().newest_first().values_list("pk", flat=True)
            return _distinct(_records(newest), size)
        case "most-retweeted":
            return [tweet.unwrapped() for tweet in _distinct(_most_retweeted(search), size)]
    summary = summaries.summary(replace(search, options=METHODS[system], size=size))
    return [pick.tweet for pick in summary.picks()]


def similar(system: str, search: Search, size: int, tweet: Record) -> list[Record]:
    """What "show similar results" opens under a tweet of the system's list."""
    if system in METHODS:  # The cached summary already knows the neighbours of its picks.
        search = replace(search, options=METHODS[system], size=size)
    try:
        _, neighbours = summaries.similar(search, tweet.id)
    except summaries.NotAMatch:  # It was removed a moment ago.
        return []
    return [neighbour.tweet for neighbour in neighbours]


def _most_retweeted(search: Search) -> Iterator[Record]:
    """By the platform's count or the retweets among the matches, whichever is larger."""
    reported = Coalesce(Max(Coalesce("original__retweets", "retweets")), 0)
    seen = Count("pk", filter=Q(original__isnull=False) | Q(text__startswith="RT @"))
    # The retweets of one tweet share a text, whether or not their file named the original.
    texts = search.tweets().values("text")
    ranked = texts.annotate(first=Min("pk"), count=Greatest(reported, seen))
    return _records(ranked.order_by("-count", "first").values_list("first", flat=True))


def _records(keys: Iterable[int]) -> Iterator[Record]:
    ordered = list(keys)
    for start in range(0, len(ordered), BATCH_SIZE):
        batch = ordered[start : start + BATCH_SIZE]
        records = Tweet.objects.records(batch)
        yield from (records[pk] for pk in batch if pk in records)


def _distinct(tweets: Iterable[Record], size: int) -> list[Record]:
    kept: list[Record] = []
    for tweet in tweets:
        if not any(_repeats(tweet, other) or _repeats(other, tweet) for other in kept):
            kept.append(tweet)
        if len(kept) == size:
            break
    return kept


def _repeats(tweet: Record, other: Record) -> bool:
    """Whether a tweet has the other's words, or their beginning if it was cut short."""
    texts = tweet.unwrapped().text, other.unwrapped().text
    words, others = (tokens.words(tokens.LINK.sub(" ", text)) for text in texts)
    if len(words) > 3 and CUT_ENDING.search(texts[0]):
        return words[:-1] == others[: len(words) - 1]
    return words == others if words else texts[0] == texts[1]
