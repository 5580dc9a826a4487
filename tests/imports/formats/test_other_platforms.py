"""A platform's reader, and X's time in an id, are only for what is surely that platform's."""

import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import Skipped

X_ID, X_TIME = "1768388289059254543", "2024-03-14T21:26:37Z"
TOOT_ID = "112096153341270051"
TEXTS = ["High tide at the pier", "Low tide by noon", "Fog on the estuary"]
HANDLES = ["ada_l", "bo_2", "cy_k"]


def posts(shape):
    return tuple(shape(str(int(X_ID) + n), TEXTS[n], HANDLES[n]) for n in range(3))


@pytest.mark.parametrize(
    "shape",
    [
        lambda id, text, by: {"author_id": "7", "text": text, "username": by, "like_count": 9},
        lambda id, text, by: {"id_str": id, "text": text, "user": {"handle": by}, "likes": 9},
        lambda id, text, by: {"text": text, "author": {"username": by}, "favorite_count": 9},
        lambda id, text, by: {"raw_text": text, "handle": by, "likes": 9, "referenced_tweets": []},
        lambda id, text, by: {"rest_id": id, "text": text, "screen_name": by, "likes": 9},
        lambda id, text, by: {"body": text, "author": by, "likes": 9, "meta": {"page": 1}},
        lambda id, text, by: {"uri": f"at://a/b/{id}", "text": text, "author": by, "likes": 9},
        lambda id, text, by: {"content": text, "account": by, "reblogs_count": 0, "likes": 9},
        lambda id, text, by: {
            "full_text": text,
            "author": {"screen_name": by},
            "user": {"screen_name": "pier"},
            "favorite_count": 9,
        },
    ],
)
def test_json_that_borrows_a_formats_keys_is_a_table(load, shape):
    read = [(post.text, post.author, post.likes) for post in load(posts(shape))]
    assert read == [(text, by, 9) for text, by in zip(TEXTS, HANDLES, strict=True)]


@pytest.mark.parametrize("has_raw_text", [True, False])
def test_weibo_is_not_twitter(load, has_raw_text):
    def post(id, text, by):
        fields = {"id": int(id[3:]), "text": f'<a href="//s.example/t">#潮#</a>{text}'}
        fields |= {"user": {"screen_name": by}, "reposts_count": 4, "attitudes_count": 9}
        return fields | ({"text_raw": f"#潮#{text}"} if has_raw_text else {})

    first, *_ = load({"ok": 1, "data": posts(post)})
    assert (first.text, first.author, first.retweets, first.likes, first.created_at) == (
        ("#潮#High tide at the pier", "ada_l", 4, 9, None)
    )


def test_bluesky_as_python_dumps_it(load):
    record = {"text": "High tide", "created_at": "2024-03-14T21:26:37Z"}
    view = {"uri": "at://did:plc:a/app.bsky.feed.post/1", "record": record, "like_count": 9}
    view |= {"author": {"handle": "ada.example", "display_name": "Ada"}, "repost_count": 4}
    reason = {"py_type": "app.bsky.feed.defs#reasonRepost", "by": {"handle": "bo.example"}}
    post, repost = load((view, {"post": view, "reason": reason}))
    assert (post.author_name, iso(post.created_at), post.retweets, post.likes) == (
        ("Ada", X_TIME, 4, 9)
    )
    assert (repost.author, repost.original) == ("bo.example", post)


@pytest.mark.parametrize(
    "table",
    [
        f"id,text,url\n{TOOT_ID},High tide,https://m.example/@ada/{TOOT_ID}",
        f"id,text,link\n{TOOT_ID},High tide,https://gab.example/posts/{TOOT_ID}",
        f"id,text\n{TOOT_ID},<p>High tide</p>",
        f"id,text,reblogs_count\n{TOOT_ID},High tide,4",
        f"id,text,author\n{TOOT_ID},High tide,ada@m.example",
        f"id,text,platform\n{TOOT_ID},High tide,Truth Social",
        "id,text\n7346323459871234567,High tide",  # which X will reach in 2066
    ],
)
def test_another_platforms_id_gives_no_time(load, table):
    (post,) = load(table)
    assert (post.id, post.created_at) == (table.split("\n")[1].split(",")[0], None)


def test_nor_does_that_of_a_trimmed_mastodon_status(load):
    (post,) = load({"id": TOOT_ID, "content": "<p>High tide</p>", "account": {"acct": "ada"}})
    assert (post.id, post.created_at) == (TOOT_ID, None)


def test_each_row_of_a_mixed_table_has_its_own_platform(load):
    items = load(
        "id,text,url\n"
        f"{TOOT_ID},High tide,https://m.example/@ada/{TOOT_ID}\n"
        f"{X_ID},Low tide,https://x.com/bo/status/{X_ID}\n"
        f"{int(X_ID) + 1},Fog,https://news.example/fog\n"
    )
    assert [iso(post.created_at) for post in items] == [None, X_TIME, X_TIME]


@pytest.mark.parametrize(
    ("address", "author"),
    [
        (f"https://m.example/@ada/{TOOT_ID}", "ada@m.example"),
        (f"https://m.example/@ada@home.example/{TOOT_ID}", "ada@home.example"),
        (f"https://m.example/users/ada/statuses/{TOOT_ID}", "ada@m.example"),
        (f"https://truth.example/@ada/posts/{TOOT_ID}", "ada@truth.example"),
        ("https://bsky.app/profile/ada.example/post/3kabc", "ada.example"),
        ("https://blog.example/@ada/ten-tides-of-2024", None),
        ("https://news.example/2024/tides", None),
    ],
)
def test_an_address_names_the_author_and_leaves_a_made_up_id_alone(load, address, author):
    (post,) = load(f"text,url\nHigh tide,{address}")
    assert (post.author, post.id) == (author, load("text\nHigh tide")[0].id)


@pytest.mark.parametrize("nick", ["Ada L", "Ada"])
def test_the_author_goes_before_the_timelines_owner(load, nick):
    def post(id, text, by):
        author = {"name": by, "nick": nick, "followers_count": 321}
        return {"content": text, "author": author, "user": {"name": "pier", "followers_count": 9}}

    assert [(p.author, p.followers) for p in load(posts(post))] == [(by, 321) for by in HANDLES]


@pytest.mark.parametrize(
    "saved",
    [
        lambda a, b, c: {"main_tweet": a, "replies": [b, c], "conversation_id": "1"},
        lambda a, b, c: {"tweets": [a], "replies": [b, c], "query": {"text": "tides"}},
        lambda a, b, c: {"id": "1", "thread": [a, b], "replies": [c]},
        lambda a, b, c: [{"post": a, "comments": [b | {"replies": [c]}]}],
        lambda a, b, c: a | {"replies": [b | {"replies": [c]}]},
    ],
)
def test_a_conversation_gives_the_post_and_its_replies(load, saved):
    thread = posts(lambda id, text, by: {"id": id, "full_text": text, "username": by})
    assert load(saved(*thread)).texts == TEXTS


@pytest.mark.parametrize(
    ("key", "public", "closed"),
    [
        ("visibility", "public", "followers"),
        ("visibility", "home", "specified"),
        ("visibility", "Unlisted.", "mutuals_only"),
        ("privacy", "public", "friends"),
        ("is_private", False, True),
    ],
)
def test_a_post_marked_as_not_public_stays_out(load, v1, key, public, closed):
    for content in (
        f"text,{key}\nHigh tide,{public}\nSecret,{closed}",
        ({"text": "High tide", key: public}, {"text": "Secret", key: closed}),
        (v1(1, "High tide", **{key: public}), v1(2, "Secret", **{key: closed})),
    ):
        shown, left_out = load(content)
        assert (shown.text, left_out) == ("High tide", Skipped("private post"))


@pytest.mark.parametrize(
    "mark", [{"visibility": "direct"}, {"isPrivate": True}, {"Post visibility": "followers"}]
)
@pytest.mark.parametrize("others", [{}, {"mood": "calm"}, {"id_str": "7", "entities": {}}])
def test_a_mark_counts_however_late_its_key_first_appears(load, mark, others):
    public = [{"text": f"Tide table {number}"} | others for number in range(1001)]
    late = [public[0] | {"visibility": "public"}, {"text": "Secret"} | others | mark]
    items = load((*public, *late))
    assert (len(items.texts), items[-1]) == (1002, Skipped("private post"))
