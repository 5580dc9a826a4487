"""The kinds of post that come as JSON, and what is left out of them."""

import json

import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import FormatError, Rejected, Skipped

LINK = {"url": "https://t.co/a", "expanded_url": "https://kelmouth.example/tides"}


def test_v1_fields(load, v1):
    fields = {"in_reply_to_status_id_str": "7", "in_reply_to_screen_name": "bo", "lang": "in"}
    fields |= {"quoted_status_id_str": "8", "entities": {"urls": [LINK]}, "favorite_count": 3}
    assert load(v1(1, "High tide", **fields))[0].as_json() == {
        **{"id": "1", "text": "High tide", "author": "ada", "author_name": "Ada", "lang": "id"},
        **{"created_at": "2024-03-14T21:26:37Z", "followers": 120, "retweets": 0, "likes": 3},
        **{"reply_to": "7", "reply_to_author": "bo", "quote_of": "8", "retweet_of": None},
        **{"links": ["https://kelmouth.example/tides"], "original": None, "extra": {}},
    }


def test_notices_and_messages_in_a_stream_give_nothing(load, v1):
    notices = ({"delete": {"status": {"id_str": "9"}}}, {"direct_message": v1(3, "secret")})
    assert [item.id for item in load((*notices, v1(1, "High tide"), {"limit": {}}))] == ["1"]


@pytest.mark.parametrize(
    "message",
    [
        {"id_str": "1", "text": "secret", "sender_id": 1, "recipient_id": 2},
        {"data": [{"id": "1", "text": "secret", "dm_conversation_id": "1-2"}], "meta": {}},
        {"events": [{"id": "1", "message_create": {"message_data": {"text": "secret"}}}]},
        {"id": "1", "text": "secret", "sender": {"did": "did:plc:a"}},
    ],
)
def test_direct_messages_are_never_loaded(load, message):
    assert load(message) == [Skipped("private post")]


def test_a_protected_account_is_pointed_out(load, v1):
    post = v1(1, "High tide", user={"screen_name": "ada", "protected": True})
    assert "sign-in only" in load(post).warnings


def test_a_v2_page_with_the_2026_names(load):
    repost = {"id": "2", "text": "RT @ada: Hi…", "author_id": "20"}
    repost["referenced_posts"] = [{"type": "retweeted", "id": "1"}]
    original = {"id": "1", "text": "High tide", "author_id": "10"}
    original["public_metrics"] = {"repost_count": 4}
    users = [{"id": "10", "username": "ada"}, {"id": "20", "username": "bo"}]
    (post,) = load({"data": [repost], "includes": {"posts": [original], "users": users}})
    assert (post.author, post.text) == ("bo", "RT @ada: High tide")
    assert (post.original.id, post.original.author, post.original.retweets) == ("1", "ada", 4)


def test_a_v2_retweet_whose_original_is_missing(load):
    post = {"id": "2", "text": "RT @ada: High tide", "public_metrics": {"retweet_count": 4}}
    post["referenced_tweets"] = [{"type": "retweeted", "id": "1"}]
    original = load({"data": post, "errors": [{}]})[0].original
    assert (original.id, original.author, original.text, original.retweets) == (
        ("1", "ada", "High tide", 4)
    )


def test_a_missing_time_comes_from_the_id(load):
    (post,) = load({"data": [{"id": "1768388289059254543", "text": "R&amp;D"}]})
    assert (iso(post.created_at), post.text) == ("2024-03-14T21:26:37Z", "R&D")


def test_a_platform_notice_is_pointed_out(load, v1):
    text = "ada's account is temporarily unavailable because it violates the rules. Learn more."
    assert "notice from the platform" in load(v1(1, text)).warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"data": [{"start": "a", "end": "b", "tweet_count": 4}], "meta": {}}, "counts of tweets"),
        ({"data": [{"id": "1", "username": "ada"}], "meta": {}}, "users or lists"),
        ({"source_platform": "tiktok.com", "data": {"id": "1"}}, "tiktok.com, not from X"),
        ([1768388289059254543, 1768388289059254544], "tweet ids but no text"),
        (({"id": "1768388289059254543"},), "tweet ids but no text"),
        ({"meta": {"result_count": 0}}, "no posts"),
        ([], "no posts"),
    ],
)
def test_json_without_posts_is_named_for_what_it_is(load, content, cause):
    with pytest.raises(FormatError, match=cause):
        load(content)


def test_a_graphql_timeline(load):
    def entry(post, **more):
        return {"content": {"itemContent": {"tweet_results": {"result": post}, **more}}}

    post = {"rest_id": "1", "legacy": {"full_text": "High tide"}}
    entries = [
        entry({"__typename": "TweetWithVisibilityResults", "tweet": post}),
        entry(post, promotedMetadata={}),
        entry({"__typename": "TweetTombstone"}),
        {"content": {"cursorType": "Bottom"}},
    ]
    kept, *left_out = load({"data": {"timeline": {"instructions": [{"entries": entries}]}}})
    assert kept.text == "High tide"
    assert left_out == [Skipped("advert"), Skipped("deleted or unavailable post")]


def test_graphql_edits_and_circles(load):
    def post(id, **more):
        return {"rest_id": id, "legacy": {"full_text": "High tide"}, **more}

    versions = {"edit_tweet_ids": ["1", "2", "3"]}
    edited = {"initial_tweet_id": "1", "edit_control_initial": versions}
    posts = [post("1", edit_control=versions), *(post(id, edit_control=edited) for id in "23")]
    items = load([*posts, post("4", trusted_friends_info_result={"owner_results": {}})])
    assert "edited posts, kept beside the current ones: 2" in items.warnings
    assert items[3] == Skipped("private post")


def test_a_page_saved_as_two_files(load, zipped):
    post = {"id": "2", "text": "RT @ada: Hi…", "author_id": "20"}
    post["referenced_tweets"] = [{"type": "retweeted", "id": "1"}]
    includes = {"tweets": [{"id": "1", "text": "High tide", "author_id": "10"}]}
    includes["users"] = [{"id": "10", "username": "ada"}, {"id": "20", "username": "bo"}]
    files = {"data_2.json": json.dumps([post]), "users_2.json": json.dumps(includes)}
    (read,) = load(zipped(files | {"query.txt": "tide OR tides\n2024-03-01\n2024-03-02\n"}))
    assert (read.author, read.text) == ("bo", "RT @ada: High tide")


def test_an_old_zeeschuimer_capture(load):
    data = {"type": "adaptive", "legacy": {"id_str": "5", "full_text": "High tide"}}
    data["user"] = {"screen_name": "ada"}
    (post,) = load({"id": 1, "source_platform": "twitter.com", "data": data})
    assert (post.id, post.author) == ("5", "ada")


def test_snscrape_keeps_numeric_ids_exact(load):
    kind = "snscrape.modules.twitter."
    post = {"_type": kind + "Tweet", "id": 1278106480819003393, "rawContent": "High", "user": 7}
    kept, gone = load((post, {"_type": kind + "Tombstone", "id": 2}))
    assert (kept.id, kept.author) == ("1278106480819003393", None)
    assert isinstance(gone, Skipped)


def test_values_past_the_stores_limits(load, v1):
    long_id, long_text = v1("1" * 301, "High"), v1(2, "a" * 100_001)
    kept, *rejected = load((v1(3, "High", "a" * 201, retweet_count=2**31), long_id, long_text))
    assert (kept.author, kept.retweets) == (None, None)
    assert [(type(each), each.where) for each in rejected] == [
        (Rejected, "line 2"),
        (Rejected, "line 3"),
    ]
