"""Tweets, summaries and themes as JSON, CSV or Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from summarizer import Pick
from tweetsearch.corpus.records import Record, column_key, iso
from tweetsearch.search.output.reports import Report
from tweetsearch.search.picks.summaries import text_hash
from tweetsearch.search.themes import NO_THEME, Part
from tweetsearch.spreadsheets import whole_id
from tweetsearch.wording import percent, printable

CSV_COLUMNS = (
    "id created_at author author_name text followers retweets likes lang retweet_of reply_to url"
).split()


def tweet_json(record: Record) -> dict[str, Any]:
    return record.as_json() | {"url": record.url, "text_hash": text_hash(record)}


def summary_json(matches: int, picks: list[Pick[Record]]) -> dict[str, Any]:
    results = [
        tweet_json(pick.tweet)
        | {"score": pick.score, "stands_for": pick.stands_for, "reasons": asdict(pick.reasons)}
        | {"retweets": pick.reasons.retweet_count or pick.tweet.retweets}
        for pick in picks
    ]
    remainder = matches - sum(pick.stands_for for pick in picks)
    return {"matches": matches, "results": results, "remainder": remainder}


def theme_json(theme: Part) -> dict[str, Any]:
    tweet = theme.tweet and tweet_json(theme.tweet)
    return {name: getattr(theme, name) for name in ("id", "label", "size", "lang")} | {
        "tweet": tweet
    }


def report_json(report: Report) -> dict[str, Any]:
    value = summary_json(report.matches, report.picks)
    for pick, result in zip(report.picks, value["results"], strict=True):
        theme = report.theme_of.get(pick.index)
        result |= {"theme": theme and theme.label, "theme_size": theme and theme.size}
    themes = list(map(theme_json, report.themes))
    return value | {"themes": themes, "in_no_theme": report.in_no_theme}


def csv_rows(
    tweets: Iterable[tuple[Record, Iterable[object]]], *more: str, kept: Sequence[str] = ()
) -> Iterator[list[object]]:
    """Each tweet comes with its cells for the columns `more`. `kept` are those of its file."""
    keys = list(map(column_key, kept))
    yield [*CSV_COLUMNS, *more, *(f"col.{name}" for name in kept)]
    for tweet, cells in tweets:
        row = [
            *(whole_id(tweet.id), iso(tweet.created_at), tweet.author, tweet.author_name),
            *(tweet.text, tweet.followers, tweet.retweets, tweet.likes, tweet.lang),
            whole_id(tweet.original.id if tweet.original else None),
            *(whole_id(tweet.reply_to), tweet.url, *cells),
        ]
        if kept:
            row += map({column_key(name): cell for name, cell in tweet.extra.items()}.get, keys)
        yield row


def report_rows(
    report: Report, origin: dict[str, str], kept: Sequence[str]
) -> Iterator[list[object]]:
    more = "stands_for", "score", "theme", "theme_size"
    rows = (
        (replace(pick.tweet, retweets=row["retweets"]), [*map(row.get, more), *origin.values()])
        for pick, row in zip(report.picks, report_json(report)["results"], strict=True)
    )
    return csv_rows(rows, *more, *origin, kept=kept)


def markdown(query: str, report: Report, origin: dict[str, str]) -> Iterator[str]:
    subject = f"“{escaped(query)}”" if query else "everything"
    yield f"# Summary of {subject}\n\n"
    yield f"These {len(report.picks):,} stand for {report.covered:,} of {report.matches:,} "
    yield "matching tweets.\n"
    for pick in report.picks:
        tweet, theme = pick.tweet, report.theme_of.get(pick.index)
        credit = [
            tweet.author and f"**@{escaped(tweet.author)}**",
            f"{tweet.created_at:%Y-%m-%d %H:%M} UTC" if tweet.created_at else None,
            f"stands for {pick.stands_for:,}",
            f"theme: {escaped(theme.label)}" if theme else None,
            *(escaped(f"{name}: {value}") for name, value in tweet.extra.items()),
            tweet.url and f"<{tweet.url}>",
        ]
        yield f"\n> {escaped(tweet.text)}\n\n{' · '.join(filter(None, credit))}\n"
    if report.themes:
        yield from _themes_table(report)
    yield "\n## How this was made\n\n"
    yield from (
        f"- {name.capitalize()}: {escaped(text)}\n" for name, text in origin.items() if text
    )


def _themes_table(report: Report) -> Iterator[str]:
    yield "\n## Themes\n\n| Theme | Share | Tweets | A typical tweet |\n|---|--:|--:|---|\n"
    rows = [
        (part.label, part.size, part.tweet.text if part.tweet else "") for part in report.themes
    ]
    for label, size, text in [*rows, (NO_THEME, report.in_no_theme, "")]:
        if size:
            share = percent(size / report.matches)
            yield f"| {escaped(label)} | {share} | {size:,} | {escaped(text)} |\n"


def escaped(text: str) -> str:
    """One line of Markdown that shows as this text."""
    line = printable(" ".join(text.split()))
    return re.sub(r"([\\`*_\[\]<>&~|$]|^[#+=-]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\S))", r"\\\1", line)
