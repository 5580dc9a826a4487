"""The fictional demo corpus keeps the promises of its README."""

import json
import re
from collections import Counter
from datetime import datetime
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import pytest

from summarizer import Tweet
from tests.summarizer.story.piles import story

FIXTURES = Path(__file__).parents[1] / "fixtures"
README = (FIXTURES / "README.md").read_text(encoding="utf-8")
TOPICS = re.findall(r"^\| (\w+) \| (#\w+) \|", README, re.MULTILINE)

LINES = (FIXTURES / "demo.jsonl").read_text(encoding="utf-8").splitlines()
TWEETS = [json.loads(line) for line in LINES]
BY_ID = {tweet["id"]: tweet for tweet in TWEETS}
ORIGINALS = [tweet for tweet in TWEETS if tweet["retweet_of"] is None]
RETWEETS = [tweet for tweet in TWEETS if tweet["retweet_of"] is not None]


def words(tweet):
    return re.findall(r"\w+", re.sub(r"https://\S+", "", tweet["text"]).lower())


def test_ids_are_unique():
    assert len(BY_ID) == len(TWEETS)


def test_tweets_run_oldest_first_over_six_days():
    times = [datetime.fromisoformat(tweet["created_at"]) for tweet in TWEETS]
    assert times == sorted(times)
    assert {f"{time:%F %Z}" for time in times} == {f"2024-03-{day} UTC" for day in range(11, 17)}


def test_only_retweet_of_is_ever_empty():
    empty = {key for tweet in TWEETS for key, value in tweet.items() if value in (None, "")}
    assert empty == {"retweet_of"}


def test_originals_are_many_and_distinct():
    assert len({tweet["text"].casefold() for tweet in ORIGINALS}) == len(ORIGINALS) >= 850


def test_originals_fit_in_a_tweet():
    assert max(len(tweet["text"]) for tweet in ORIGINALS) <= 280


def test_the_readme_lists_fourteen_topics():
    assert len(TOPICS) == 14


@pytest.mark.parametrize(("word", "hashtag"), TOPICS)
def test_a_topic_has_enough_voices_to_summarize(word, hashtag):
    assert len({tweet["author"] for tweet in ORIGINALS if word in words(tweet)}) >= 30
    assert sum(hashtag in tweet["text"] for tweet in ORIGINALS) >= 10


def test_a_retweet_copies_an_earlier_original():
    assert len(RETWEETS) >= 800
    for retweet in RETWEETS:
        original = BY_ID[retweet["retweet_of"]]
        assert original["retweet_of"] is None
        assert original["created_at"] < retweet["created_at"]
        assert retweet["text"] == f"RT @{original['author']}: {original['text']}"


def test_counts_cover_the_copies_present():
    for original_id, copies in Counter(tweet["retweet_of"] for tweet in RETWEETS).items():
        assert BY_ID[original_id]["retweets"] >= copies
        assert BY_ID[original_id]["likes"] >= copies


@pytest.mark.parametrize("field", ["retweets", "likes", "followers"])
def test_counts_are_heavy_tailed(field):
    counts = [tweet[field] for tweet in ORIGINALS]
    assert max(counts) > 100 * median(counts) > 0


def test_a_reply_follows_and_names_its_parent():
    replies = [tweet for tweet in TWEETS if "reply_to" in tweet]
    assert replies
    for reply in replies:
        parent = BY_ID[reply["reply_to"]]
        assert parent["created_at"] < reply["created_at"]
        assert reply["reply_to_author"] == parent["author"]
        assert reply["text"].startswith(f"@{parent['author']} ")


def test_an_account_has_one_name_and_follower_count():
    profiles = {(tweet["author"], tweet["author_name"], tweet["followers"]) for tweet in TWEETS}
    assert len(profiles) == len({tweet["author"].lower() for tweet in TWEETS})


def test_mentions_name_accounts_in_the_corpus():
    mentioned = {name for tweet in TWEETS for name in re.findall(r"@(\w+)", tweet["text"])}
    assert mentioned
    assert mentioned <= {tweet["author"] for tweet in TWEETS}


def test_links_use_only_reserved_hosts():
    links = [link for tweet in TWEETS for link in re.findall(r"\w+://\S+", tweet["text"])]
    assert {urlsplit(link).hostname.rpartition(".")[2] for link in links} == {"example"}


def test_four_languages_appear():
    assert {tweet["lang"] for tweet in ORIGINALS} == {"en", "es", "fr", "ja"}


def test_the_storm_has_phases_and_figures_that_rise_and_fall():
    tweets = [
        Tweet(
            t["id"],
            t["text"],
            retweet_of=t["retweet_of"],
            created_at=datetime.fromisoformat(t["created_at"]),
        )
        for t in TWEETS
        if "storm" in words(t)
    ]
    told = story(tweets)
    values = {figure.label: [value.value for value in figure.values] for figure in told.figures}
    assert values["homes flooded"] == [60, 150, 210]
    assert values["customers without power"] == [26_000, 7000, 1200]
    assert len(told.phases) >= 4
