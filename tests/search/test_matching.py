"""What each form of query finds."""

from datetime import UTC, datetime

import pytest
from django.db import connection

from tests.samples import collect, retweet, tweet
from tweetsearch.search.searches import Search

LANDFALL = tweet(1, "Landfall at 10:30 #Sandy", author="CoastWx", retweets=50, lang="en")
TWEETS = [
    LANDFALL,
    tweet(2, "a sandy beach, don’t go", followers=1000, likes=7, lang="en-GB"),
    tweet(3, "@CoastWx is the Café's roof safe? covid-19 tests inside", lang="fr"),
    tweet(4, "台風が東京に上陸しました🌊👍🏽", created_at=datetime(2024, 3, 13, tzinfo=UTC)),
    tweet(5, "$KELP falls https://t.co/abc", links=("https://www.news.example/markets/kelp",)),
    tweet(6, "Don said 19 covid cases, mail don@sandy.example 🇫🇷", author=None, created_at=None),
    tweet(7, "Straße ＦＵＬＬ наводнение तूफान", reply_to="t1", reply_to_author="CoastWx"),
    retweet(8, LANDFALL),
    tweet(9, "RT @pierhead: the pier is gone ❤️ see http://pier.example/photo."),
]


@pytest.fixture
def found(db):
    collection = collect(TWEETS)
    return lambda query: sorted(
        int(t.external_id[1:]) for t in Search(query, [collection]).tweets()
    )


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("SANDY", [1, 2, 6, 8]),
        ("#sandy", [1, 8]),
        ("#san*", [1, 8]),
        ("@sandy", []),
        ("@coastwx", [3, 8]),
        ("$kelp", [5]),
        ("$falls", []),
        ("sand", []),
        ("sand*", [1, 2, 6, 8]),
        ('"sandy bea"*', [2]),
        ('"sandy beach"', [2]),
        ("“sandy beach”", [2]),
        ('"beach sandy"', []),
        ('"10:30 #sandy"', [1, 8]),
        ('"a #sandy"', []),
        ('"sandy beach', [2]),
        ("don't", [2]),
        ("dont", [2]),
        ("don", [6]),
        ("covid-19", [3]),
        ("10:30", [1, 8]),
        ("cafe", [3]),
        ("CAFÉ’s", [3]),
        ("strasse full", [7]),
        ("НАВОДНЕНИЕ", [7]),
        ("तूफान", [7]),
        ("東京", [4]),
        ("京東", []),
        ("🌊", [4]),
        ("👍", [4]),
        ("❤", [9]),
        ("🇫🇷", [6]),
        ("🇫🇮", []),
        ("abc", []),
        ("sandy AND beach", [2]),
        ("sandy or beach", []),
        ("pier OR sandy beach", [2, 9]),
        ("(pier OR sandy) beach", [2]),
        ("(pier OR (beach", [2, 9]),
        ("pier :) OR", [9]),
        ("sandy - beach", [2]),
        ("sandy -beach -#sandy", [6]),
        ('-(sandy OR "the pier") -covid', [4, 5, 7]),
        ("FROM:@coastwx", [1]),
        ("sandy -from:coastwx", [2, 6, 8]),
        ("to:coastwx", [3, 7]),
        ("retweets_of:CoastWx OR retweets_of:pierhead", [8, 9]),
        ("lang:EN", [1, 2]),
        ("sandy -lang:en", [6, 8]),
        ("url:news.example", [5]),
        ("url:markets", [5]),
        ("https://t.co/abc", [5]),
        ("url:t.co/abc", [5]),
        ("https://t.co/xyz", []),
        ("http://pier.example/photo", [9]),
        ("since:2024-03-13", [4]),
        ("東京 until:2024-03-13", []),
        ("since:2024-03-12T06:08 until:2024-03-12_06:09:00_UTC", [8]),
        ("min_retweets:50", [1]),
        ("min_retweets:51", []),
        ("min_faves:7", [2]),
        ("min_followers:1,000", [2]),
        ("min_followers:" + "9" * 30, []),
        ("filter:retweets", [8, 9]),
        ("is:reply", [3, 7]),
        ("filter:links -is:retweet", [5]),
        ('"near:beach"', []),
    ],
)
def test_query(found, query, numbers):
    assert found(query) == numbers


@pytest.mark.parametrize("query", ["sandy", "sandy since:2024-03-12", "from:coastwx"])
def test_a_narrow_search_does_not_walk_the_whole_collection(db, query):
    collection = collect(TWEETS)
    tweets = Search(query, [collection]).tweets()
    if connection.vendor == "sqlite":
        assert "tweet_time" not in tweets.explain() + tweets.newest_first()[:20].explain()
    assert tweets.exists()
