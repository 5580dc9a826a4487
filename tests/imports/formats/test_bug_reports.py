"""Traps that other tools fell into, each from a public bug report."""

from datetime import UTC, datetime

import pytest


def test_ids_in_scientific_notation_do_not_merge(load):
    """sinking8/x-24-us-election#2"""
    items = load("id,text\n1.26426E+18,ferry late\n1.26426E+18,ferry early\n1264260000000000123,ok")
    assert len({item.id for item in items}) == 3
    assert [item.id[0] for item in items] == ["~", "~", "1"]
    assert "rounded by a spreadsheet: 2" in items.warnings


def test_a_column_of_ids_ending_in_zeros_is_rounded(load):
    """DocNow/hydrator#36"""
    items = load("id,text\n1264261234567890000,ferry late\n1264261234567890000,ferry early\n")
    assert items[0].id != items[1].id
    assert "original file" in items.warnings


def test_every_id_column_is_read_as_text(load):
    """DocNow/twarc-csv#51"""
    (post,) = load(
        "id,referenced_tweets.replied_to.id,referenced_tweets.quoted.id,author.username,text\n"
        "1465671187497840643,1465671186042396673,1465671183370637315,ada,agreed\n"
    )
    assert (post.id, post.reply_to, post.quote_of) == (
        "1465671187497840643",
        "1465671186042396673",
        "1465671183370637315",
    )


def test_a_retweets_counts_belong_to_the_original(load, v1):
    """DocNow/twarc#315"""
    original = v1(1, "Quay is flooded", retweet_count=40, favorite_count=90)
    (post,) = load(
        v1(2, "RT @ada: …", "bo", retweet_count=40, favorite_count=0, retweeted_status=original)
    )
    assert (post.retweets, post.likes) == (None, None)
    assert (post.original.retweets, post.original.likes) == (40, 90)


def test_the_zero_counts_of_a_stream_are_explained(load, v1):
    """digitalmethodsinitiative/dmi-tcat#222, DocNow/twarc#264"""
    assert "from a stream: 1" in load(v1(1, "Quay is flooded", timestamp_ms="1")).warnings
    assert load(v1(1, "Quay is flooded")).warnings == ""


def test_a_cut_retweet_takes_the_originals_text(load, v1):
    """DocNow/twarc-csv#30"""
    original = v1(1, "Quay is…", extended_tweet={"full_text": "Quay is flooded to the steps"})
    (post,) = load(v1(2, "RT @ada: Quay…", "bo", retweeted_status=original))
    assert (post.author, post.text) == ("bo", "RT @ada: Quay is flooded to the steps")


def test_referenced_posts_are_not_results(load):
    """DocNow/twarc#465"""
    reply = {"id": "2", "text": "So it is", "referenced_tweets": [{"type": "quoted", "id": "1"}]}
    items = load({"data": [reply], "includes": {"tweets": [{"id": "1", "text": "Flooded"}]}})
    assert [(item.id, item.quote_of) for item in items] == [("2", "1")]


@pytest.mark.parametrize("key", ["note_tweet", "note_post"])
def test_a_note_is_the_text_and_has_no_entities(load, key):
    """DocNow/twarc#702"""
    post = {"id": "1", "text": "Write…", key: {"text": "Write &amp; for an ampersand"}}
    assert load({"data": [post]}).texts == ["Write &amp; for an ampersand"]


def test_every_part_of_an_archive_is_read(load, zipped, ytd):
    """tweetback/tweetback#62"""
    files = {
        f"data/{name}.js": ytd("tweets", [{"tweet": {"id_str": str(n), "full_text": name}}])
        for n, name in enumerate(["tweets", "tweets-part1", "tweets-part2"], 1)
    }
    assert sorted(load(zipped(files)).texts) == ["tweets", "tweets-part1", "tweets-part2"]


@pytest.mark.parametrize("name", ["tweet", "tweets"])
@pytest.mark.parametrize("folder", ["", "data/", "twitter-2022/data/"])
def test_both_names_of_the_archives_file(load, zipped, ytd, name, folder):
    """timhutton/twitter-archive-parser#1"""
    content = ytd(name, [{"tweet": {"id_str": "1", "full_text": "High tide"}}])
    assert load(zipped({f"{folder}{name}.js": content})).texts == ["High tide"]


def test_the_classic_archive(load, zipped):
    """tweetback/tweetback#95"""
    files = {
        "index.html": "<html></html>",
        "data/js/tweet_index.js": "var tweet_index = []",
        "data/js/tweets/2016_01.js": 'Grailbird.data.tweets_2016_01 = [{"text": "High tide"}]',
        "tweets.csv": "tweet_id,retweeted_status_id,timestamp,text\n"
        "7,,2016-01-31 22:51:45 +0000,High tide\n",
    }
    items = load(zipped(files))
    assert (items.texts, items.format, items.warnings) == (["High tide"], "X archive (classic)", "")


def test_entities_are_decoded_once(load, v1):
    """dogsheep/twitter-to-sqlite#21"""
    items = load(v1(1, "fish &amp; chips &lt;3 &amp;lt; ?a=1&copy=2"))
    assert items.texts == ["fish & chips <3 &lt; ?a=1&copy=2"]


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        ({"legacy": {"screen_name": "ada", "followers_count": 5}}, ("ada", 5)),
        ({"core": {"screen_name": "ada"}, "legacy": {"followers_count": 5}}, ("ada", 5)),
        ({"core": {"screen_name": "ada"}, "relationship_counts": {"followers": 5}}, ("ada", 5)),
        (None, (None, None)),
    ],
)
def test_each_known_place_of_a_graphql_user(load, user, expected):
    """digitalmethodsinitiative/4cat#498"""
    core = {"user_results": {"result": user}}
    (post,) = load({"rest_id": "1", "legacy": {"full_text": "High tide"}, "core": core})
    assert (post.author, post.followers) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_changes_nothing(load, encoding):
    """DocNow/twarc#619"""
    for content in ('{"id": "1", "text": "Café 🌊"}\r\n', "id,text\r\n1,Café 🌊\r\n"):
        assert [(each.id, each.text) for each in load(content.encode(encoding))] == [
            ("1", "Café 🌊")
        ]


def test_nul_is_stripped_from_every_string(load, v1):
    """mikeizbicki/cmc-csci143#50"""
    (post,) = load(v1("1\0", "High\0 tide", "a\0da", in_reply_to_screen_name="b\0o"))
    assert (post.id, post.text, post.author, post.author_name, post.reply_to_author) == (
        ("1", "High tide", "ada", "ADa", "bo")
    )
    assert load("id,text\n1,High\0 tide\n").texts == ["High tide"]


def test_counts_over_999(load):
    """taspinar/twitterscraper#48, bisguzar/twitter-scraper#27"""
    items = load('text,retweets\na,1.1k\nb,6.967\nc,"6,967"\nd,many\n')
    assert [item.retweets for item in items] == [1100, 6967, 6967, None]
    assert "“retweets” that were not understood: 1, such as “many”" in items.warnings


def test_an_unmarked_time_is_utc(load):
    """digitalmethodsinitiative/dmi-tcat#236"""
    (post,) = load("id,created_at,from_user_name,text\n1,2016-07-01 10:00:00,ada,High tide\n")
    assert post.created_at == datetime(2016, 7, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize("stated", ["2011-01-01T00:00:00Z", "2031-01-01T00:00:00Z", "0001-01-01"])
def test_a_wrong_clock_gives_way_to_the_servers(load, stated):
    """bluesky-social/social-app#5755"""
    record = {"text": "High tide", "createdAt": stated}
    items = load({"uri": "at://a/b/c", "record": record, "indexedAt": "2024-10-12T08:00:00Z"})
    assert items[0].created_at == datetime(2024, 10, 12, 8, tzinfo=UTC)
    assert "when the server saw them: 1" in items.warnings
