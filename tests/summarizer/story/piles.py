"""Fictional piles whose talk and figures change in known ways."""

import random
from datetime import UTC, datetime, timedelta

from summarizer import METHODS, Pool, Tweet, pack_all
from summarizer.story.finding import story_of

START = datetime(2031, 5, 4, tzinfo=UTC)
TAILS = ["", "", " via @wire", " #news", " wow", " - more soon", " (updated)"]
TOLL = [
    "{} dead in bridge collapse",
    "Bridge collapse kills {}",
    "Death toll rises to {} after bridge collapse",
    "At least {} killed as bridge falls",
]


def story(tweets):
    return story_of(tweets, Pool(pack_all(tweets)), METHODS["coverage"])


def dated(*parts):
    """Tweets from lists of (hour, text)."""
    pairs = sorted(pair for part in parts for pair in part)
    return [
        Tweet(str(n), text, created_at=START + timedelta(hours=hour))
        for n, (hour, text) in enumerate(pairs)
    ]


def reports(templates, values, each=24, first_day=0):
    """A day for each value, on which so many tweets give it."""
    chance = random.Random(1)
    return [
        (24 * (day + n / each), templates[n % len(templates)].format(value) + chance.choice(TAILS))
        for day, value in enumerate(values, first_day)
        for n in range(each)
    ]


def talk(words, count, since, until, seed=0):
    """Tweets of five of some words, at random hours."""
    chance = random.Random(seed)
    return [
        (chance.uniform(since, until), " ".join(chance.sample(words.split(), 5)))
        for _ in range(count)
    ]
