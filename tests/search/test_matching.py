"""What each form of query finds."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.db import connection

from tests.samples import collect, retweet, tweet
from tweetsearch.corpus.models import Tweet
from tweetsearch.search.queries.query import QueryError, parse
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
    return finder([replace(each, lang=each.lang or "und") for each in TWEETS])


def finder(tweets):
    collection = collect(tweets)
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
        ("sandy –beach —#sandy", [6]),
        ("sandy – beach", [2]),
        ("min_likes:7 OR min_reposts:50", [1, 2]),
        ("by:CoastWx", [1, 8]),
        ("by:pierhead", [9]),
        ("by:user9", []),
        ("min_shares:50", [1, 8]),
        ("min_shares:1", [1, 8, 9]),
        ("min_shares:51", []),
        ("-min_shares:50 sandy", [2, 6]),
        ("min_audience:1000", [2]),
        ("retweets_of_tweet_id:t1", [8]),
        ("-retweets_of_tweet_id:t1 sandy", [1, 2, 6]),
        ("in_reply_to_tweet_id:t1", [7]),
        ("has:hashtags", [1, 8]),
        ("has:mentions -is:retweet", [3]),
        ("since_time:1710288000", [4]),
    ],
)
def test_query(found, query, numbers):
    assert found(query) == numbers


@pytest.mark.parametrize(
    "query",
    [
        "sandy",
        "sandy since:2024-03-12",
        "from:coastwx",
        "by:coastwx",
        "(sandy lang:en) OR (roof lang:fr)",
    ],
)
def test_a_narrow_search_does_not_walk_the_whole_collection(db, query):
    collection = collect(TWEETS)
    tweets = Search(query, [collection]).tweets()
    if connection.vendor == "sqlite":
        assert "tweet_time" not in tweets.explain() + tweets.newest_first()[:20].explain()
    assert tweets.exists()


SYMBOLS = {
    "C++": ["Tide model in c++17", "C/C++, mostly"],
    "C#": ["Buoy firmware in C#."],
    "AT&T": ["AT&T's mast is down"],
    "50%": ["Fares are up 50%!"],
    "$50": ["A ticket is $50"],
    "€50": ["Or (€50) in cash"],
    ".NET": ["Ported to .NET today"],
    "+1": ["+1 for the ferry"],
    '"f*ck"': ["f*ck the tide"],
}


def test_a_symbol_that_touches_a_word_is_part_of_it(db):
    texts = [text for wanted in SYMBOLS.values() for text in wanted]
    texts.append("Vitamin C, and a look at T cells: 50 in 1 net")
    found = finder([tweet(number, text) for number, text in enumerate(texts)])
    for query, wanted in SYMBOLS.items():
        assert [texts[number] for number in found(query)] == wanted
    assert len(found("c")) == 4
    assert found("+ferry") == found("ferry")


@pytest.mark.parametrize(
    "query", ['"the * bridge"', '"the old *"', '"* bridge"', '"flood* warning"', "br*dge", "*ridge"]
)
def test_a_wildcard_that_cannot_be_honoured_is_refused(query):
    with pytest.raises(QueryError, match="wildcard"):
        parse(query)


def test_quotes_are_found_by_what_they_quote(db):
    found = finder([LANDFALL, tweet(2, "Look at this", quote_of="t1")])
    assert found("quotes_of_tweet_id:t1") == found("quoted_tweet_id:t1") == found("is:quote") == [2]


def test_a_handle_may_have_dots(db):
    found = finder([tweet(1, "@ann.sky.example hello"), tweet(2, "@ann.pots.example hello")])
    assert found("to:ann.sky.example") == [1]
    assert found("to:ann") == [1, 2]


def test_a_language_is_found_by_any_of_its_codes_whether_stated_or_detected(db):
    spanish = tweet(4, "El puente está cerrado hasta el viernes por la tormenta")
    stated = [tweet(n, "Ok", lang=code) for n, code in enumerate(["in", "iw", "zh-CN"], 1)]
    found = finder([*stated, retweet(5, spanish), tweet(6, "🌊"), tweet(7, spanish.text)])
    assert found("lang:id") == found("lang:in") == [1]
    assert found("lang:he") == found("lang:iw") == [2]
    assert found("lang:zh") == found("lang:zh-CN") == [3]
    assert found("lang:es") == found("lang:Spanish") == [5, 7]
    assert found("lang:und") == [6]
    assert found("-lang:es -lang:id") == [2, 3, 6]
    assert Tweet.objects.get(external_id="t7").record().lang is None


@pytest.mark.parametrize(
    "filler", ["tide " * 300, " ".join(f"{n:x}" for n in range(17_000))], ids=len
)
def test_a_phrase_is_found_late_in_a_long_post(db, filler):
    found = finder([tweet(1, f"{filler} high tide warning"), tweet(2, "high tide")])
    assert found('"high tide"') == [1, 2]
    assert found('"tide warn"* OR ferry') == [1]
    assert found('"warning high"') == found('high -"high tide"') == []
    assert found('-"tide warning"') == [2]
