"""Read a real corpus of API v1.1 JSON Lines, plain or gzipped, for the benchmarks."""

import gzip
import html
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from summarizer import Tweet


def read_originals(paths: Iterable[Path]) -> list[Tweet]:
    """The distinct tweets in some files or folders. A retweet gives its original."""
    tweets = {}
    for status in _statuses(paths):
        status = status.get("retweeted_status") or status
        tweets[status["id_str"]] = Tweet(
            id=status["id_str"],
            text=html.unescape(status.get("full_text") or status["text"]),
            author=status["user"]["screen_name"],
            followers=status["user"].get("followers_count"),
            retweets=status.get("retweet_count"),
        )
    if not tweets:
        raise SystemExit("No tweets found: give .jsonl or .jsonl.gz files, or a folder of them.")
    return list(tweets.values())


def _statuses(paths: Iterable[Path]) -> Iterator[dict[str, Any]]:
    for path in paths:
        for file in sorted(path.glob("*.jsonl*")) if path.is_dir() else [path]:
            opener = gzip.open if file.suffix == ".gz" else open
            with opener(file, "rt", encoding="utf-8") as lines:
                yield from (json.loads(line) for line in lines if line.strip())
