"""The lists that pages and the API show: picks in the order asked for, and matches by the page."""

from datetime import UTC, datetime

from django.core.paginator import Page, Paginator
from django.db.models import F

from summarizer.text import keywords
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.search import summaries
from tweetsearch.search.searches import Search
from tweetsearch.search.summaries import Neighbour, Pick, Summary

PAGE_SIZE = 20
END_OF_TIME = datetime.max.replace(tzinfo=UTC)


def ordered_picks(
    summary: Summary, order: str, start: int = 0, stop: int | None = None
) -> list[Pick]:
    if order == "time":
        by_time = sorted(summary.picks(), key=lambda pick: pick.tweet.created_at or END_OF_TIME)
        return by_time[start:stop]
    return summary.picks(start, stop)


def match_page(
    search: Search, number: int | None, pick: Pick | None = None
) -> tuple[Page[int], list[Record]]:
    """A page of the matches, newest first; or of one pick's group, oldest first."""
    if pick:
        members = summaries.group(search, pick.index)
        tweets = members.order_by(F("created_at").asc(nulls_last=True), "pk")
    else:
        tweets = summaries.matches(search).newest_first()
    # Sort the keys alone, and join the accounts to one page of them.
    page = Paginator(tweets.values_list("pk", flat=True), PAGE_SIZE).get_page(number)
    records = Tweet.objects.records(list(page))
    return page, [records[pk] for pk in page if pk in records]


def added_words(pick: Pick, earlier: list[Pick]) -> list[str]:
    said = {term for other in earlier for term, _ in keywords(other.tweet.text)}
    return list(
        {term: word for term, word in keywords(pick.tweet.text) if term not in said}.values()
    )


def earliest(tweet: Record, neighbours: list[Neighbour]) -> Record | None:
    """Of a tweet and the neighbours that say the same thing, the one that said it first."""
    copies = [tweet, *(neighbour.tweet for neighbour in neighbours if neighbour.is_close)]
    dated = [copy for copy in copies if copy.created_at]
    return min(dated, key=lambda copy: copy.created_at or END_OF_TIME) if dated[1:] else None
