"""Grow any number of distinct, synthetic tweets from a real corpus.

    python -m benchmarks.grow CORPUS... --count 1000000 > tweets.jsonl

Each tweet is a real one with some words replaced, so topics, lengths and rewordings stay as they
were. Most replacements are drawn from the corpus. The rest are coined, from an endless Zipf
distribution, so that the vocabulary keeps growing as real text's does.
"""

import argparse
import json
import random
import string
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.corpus import read_originals
from summarizer import Tweet

REPLACED = 0.3  # The share of a tweet's words that are replaced,
COINED = 0.15  # and the share of those that are new.
ZIPF_TAIL = 0.3  # Coined words then number about the 0.77th power of their uses.
FIRST_ID = 800_000_000_000_000_000
START = datetime(2016, 11, 1, tzinfo=UTC)

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_LINK_LETTERS = string.ascii_letters + string.digits


def grow(real: Sequence[Tweet], count: int, seed: int = 0) -> Iterator[Tweet]:
    """`count` tweets with distinct ids and texts. A longer run starts with the shorter one."""
    rng = random.Random(seed)
    templates = [words for tweet in real if (words := tweet.text.split())]
    vocabulary = [word for words in templates for word in words]
    seen: set[int] = set()
    for number in range(count):
        words = _reword(rng.choice(templates), vocabulary, rng)
        while (key := hash(text := " ".join(words))) in seen:
            words.append(_coin(rng))
        seen.add(key)
        # New accounts keep arriving, and the oldest post the most.
        account = int((10 + number / 2) * rng.random() ** 2)
        yield Tweet(
            id=str(FIRST_ID + number),
            text=text,
            author=f"user{account}",
            followers=real[account * 7919 % len(real)].followers,
            retweets=rng.choice(real).retweets,
        )


def as_status(tweet: Tweet) -> dict[str, Any]:
    """A grown tweet in the shape of API v1.1. They are posted a second apart."""
    created = START + timedelta(seconds=int(tweet.id) - FIRST_ID)
    return {
        "id": int(tweet.id),
        "id_str": tweet.id,
        "created_at": created.strftime("%a %b %d %H:%M:%S +0000 %Y"),
        "text": tweet.text,
        "lang": "en",
        "retweet_count": tweet.retweets,
        "favorite_count": 0,
        "user": {
            "id_str": str(int(str(tweet.author).removeprefix("user")) + 1),
            "screen_name": tweet.author,
            "name": tweet.author,
            "followers_count": tweet.followers,
        },
    }


def _reword(template: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    words = []
    for word in template:
        if word.startswith("http"):
            word = "https://t.co/" + "".join(rng.choices(_LINK_LETTERS, k=10))
        elif (draw := rng.random()) < REPLACED:
            word = _coin(rng) if draw < REPLACED * COINED else rng.choice(vocabulary)
        words.append(word)
    return words


def _coin(rng: random.Random) -> str:
    rank = int(5000 * rng.paretovariate(ZIPF_TAIL)) % len(_SYLLABLES) ** 6
    word = ""
    while rank:
        rank, syllable = divmod(rank, len(_SYLLABLES))
        word += _SYLLABLES[syllable]
    return word


def main() -> None:
    parser = argparse.ArgumentParser(description="Print synthetic tweets as API v1.1 JSON Lines.")
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tweets = grow(read_originals(args.corpus), args.count, args.seed)
    sys.stdout.writelines(json.dumps(as_status(tweet)) + "\n" for tweet in tweets)


if __name__ == "__main__":
    main()
