"""The lists that pages and the API show: picks in the order asked for, and matches by the page."""

from datetime import UTC, datetime

from django.core.paginator import Page, Paginator
from django.db.models import F

from summarizer import GROUP_SIMILARITY, Neighbour, Pick, Summary
from summarizer.text.content import content_words
from summarizer.text.languages import canonical, detect_all
from tweetsearch.corpus.models import Tweet, TweetQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.jobs.limits import cpu_slot
from tweetsearch.search.matching import matches
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import PAGE_SIZE, Search

CLOSE_COPY = 0.7
"""At this similarity two tweets differ by a word or two."""
END_OF_TIME = datetime.max.replace(tzinfo=UTC)


def ordered_picks(
    summary: Summary[int], order: str, start: int = 0, stop: int | None = None
) -> list[Pick[Record]]:
    if order == "time":
        picks = summaries.with_records(summary.picks)
        return sorted(picks, key=lambda pick: pick.tweet.created_at or END_OF_TIME)[start:stop]
    return summaries.with_records(summary.picks[start:stop])


def match_page(
    search: Search, number: int | None, pick: Pick[Record] | None = None
) -> tuple[Page[int], list[Record]]:
    """A page of the matches, newest first; or of one pick's group, oldest first."""
    tweets = oldest_first(summaries.group(search, pick)) if pick else matches(search).newest_first()
    return page_of(tweets, number)


def oldest_first(tweets: TweetQuerySet) -> TweetQuerySet:
    return tweets.order_by(F("created_at").asc(nulls_last=True), "pk")


def page_of(tweets: TweetQuerySet, number: int | None) -> tuple[Page[int], list[Record]]:
    # Sort the keys alone, and join the accounts to one page of them.
    with cpu_slot():
        page = Paginator(tweets.values_list("pk", flat=True), PAGE_SIZE).get_page(number)
        records = Tweet.objects.records(list(page))
    return page, [records[pk] for pk in page if pk in records]


def added_words(pick: Pick[Record], earlier: list[Pick[Record]]) -> list[str]:
    """Its content words that no earlier pick has, each tweet being read in its own language."""
    tweets = [other.tweet for other in [*earlier, pick]]
    detected = detect_all(tweet.text for tweet in tweets)
    *before, own = (
        content_words(tweet.text, canonical(tweet.lang) if tweet.lang else guess)
        for tweet, guess in zip(tweets, detected, strict=True)
    )
    said = {word.stem for words in before for word in words}
    return list({word.stem: word.written for word in own if word.stem not in said}.values())


def is_close(neighbour: Neighbour[Record]) -> bool:
    return neighbour.similarity >= GROUP_SIMILARITY


def earliest(tweet: Record, neighbours: list[Neighbour[Record]]) -> Record | None:
    """Of a tweet and its close copies among the neighbours, the one that said it first."""
    copies = [tweet, *(near.tweet for near in neighbours if near.similarity >= CLOSE_COPY)]
    dated = [copy for copy in copies if copy.created_at]
    return min(dated, key=lambda copy: copy.created_at or END_OF_TIME) if dated[1:] else None
