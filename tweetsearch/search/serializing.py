"""A summary as JSON, CSV or Markdown, and matches as CSV."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from summarizer import Pick
from tweetsearch.corpus.records import Record
from tweetsearch.search.summaries import text_hash
from tweetsearch.spreadsheets import whole_id

CSV_COLUMNS = (
    "id created_at author author_name text followers retweets likes lang retweet_of reply_to url"
).split()
ID_COLUMNS = ("id", "retweet_of", "reply_to")


def tweet_json(record: Record) -> dict[str, Any]:
    return record.as_json() | {
        "extra": record.extra,
        "url": record.url,
        "text_hash": text_hash(record),
    }


def summary_json(matches: int, picks: list[Pick[Record]]) -> dict[str, Any]:
    results = [
        tweet_json(pick.tweet)
        | {"score": pick.score, "stands_for": pick.stands_for, "reasons": asdict(pick.reasons)}
        | {"retweets": pick.reasons.retweet_count or pick.tweet.retweets}
        for pick in picks
    ]
    remainder = matches - sum(pick.stands_for for pick in picks)
    return {"matches": matches, "results": results, "remainder": remainder}


def csv_rows(tweets: Iterable[dict[str, Any]], *extra: str) -> Iterator[list[object]]:
    columns = [*CSV_COLUMNS, *extra]
    yield list(columns)
    for tweet in tweets:
        yield [whole_id(tweet[name]) if name in ID_COLUMNS else tweet[name] for name in columns]


def markdown(query: str, matches: int, picks: list[Pick[Record]]) -> Iterator[str]:
    subject = f"“{_escaped(query)}”" if query else "everything"
    covered = sum(pick.stands_for for pick in picks)
    yield f"# Summary of {subject}\n\n"
    yield f"These {len(picks):,} stand for {covered:,} of {matches:,} matching tweets.\n"
    for pick in picks:
        tweet = pick.tweet
        credit = [
            tweet.author and f"**@{_escaped(tweet.author)}**",
            f"{tweet.created_at:%Y-%m-%d %H:%M} UTC" if tweet.created_at else None,
            f"stands for {pick.stands_for:,}",
            tweet.url and f"<{tweet.url}>",
        ]
        yield f"\n> {_escaped(tweet.text)}\n\n{' · '.join(filter(None, credit))}\n"


def _escaped(text: str) -> str:
    """One line of Markdown that shows as this text."""
    line = " ".join(text.split())
    return re.sub(r"([\\`*_\[\]<>&~|$]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)])", r"\\\1", line)
