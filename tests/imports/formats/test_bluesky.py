"""Bluesky's post views, threads and Jetstream."""

import pytest

from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import Skipped


def view(key, text="High tide", handle="ada.example", **record):
    return {
        "uri": f"at://did:plc:a/app.bsky.feed.post/{key}",
        "author": {"did": "did:plc:a", "handle": handle},
        "record": {"text": text, **record},
    }


def link(text, shown, uri):
    start = text.encode().index(shown.encode())
    index = {"byteStart": start, "byteEnd": start + len(shown.encode())}
    return {"index": index, "features": [{"uri": uri}]}


def test_a_bluesky_repost_is_by_the_reposter(load):
    facets = [{"features": [{"uri": "https://kelmouth.example/tides"}]}]
    record = {"text": "R&amp;D", "langs": ["pt-BR"], "facets": facets}
    post = {"uri": "at://a/b/c", "author": {"handle": "ada.example"}, "record": record}
    reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": {"handle": "bo.example"}}
    (repost,) = load({"feed": [{"post": post | {"repostCount": 2}, "reason": reason}]})
    assert (repost.author, repost.text) == ("bo.example", "RT @ada.example: R&amp;D")
    original = repost.original
    assert (original.id, original.lang, original.retweets) == ("at://a/b/c", "pt", 2)
    assert original.links == ("https://kelmouth.example/tides",)


def test_both_versions_of_jetstream(load):
    commit = {"collection": "app.bsky.feed.post", "operation": "create", "rkey": "k"}
    commit["record"] = {"text": "High tide"}
    event = {"did": "did:plc:a", "time_us": 1728720000000000}
    deleted = event | {"commit": commit | {"operation": "delete", "rkey": "other"}}
    items = load((event | {"commit": commit}, deleted, {"payload": event | commit}))
    assert [item.id for item in items] == ["at://did:plc:a/app.bsky.feed.post/k"] * 2


def test_shortened_links_are_made_whole(load):
    text = "Marée 🌊 k.example/tides/ma... see these charts, k.example/ferry"
    facets = [
        link(text, "k.example/tides/ma...", "https://www.k.example/tides/march"),
        link(text, "these charts", "https://k.example/charts"),
        link(text, "k.example/ferry", "https://k.example/ferry"),
    ]
    assert load(view(1, text, facets=facets)).texts == [
        "Marée 🌊 https://www.k.example/tides/march see these charts, https://k.example/ferry"
    ]


def test_an_unverified_handle_gives_way_to_the_did(load):
    by = {"did": "did:plc:b", "handle": "handle.invalid"}
    reason = {"$type": "app.bsky.feed.defs#reasonRepost", "by": by}
    (repost,) = load({"feed": [{"post": view(1, handle="handle.invalid"), "reason": reason}]})
    assert (repost.author, repost.original.author) == ("did:plc:b", "did:plc:a")


def test_a_thread_gives_its_parents_and_replies(load):
    gone = {"uri": "at://did:plc:a/app.bsky.feed.post/0", "notFound": True}
    replies = [{"post": view(3), "replies": [{"post": view(4)}]}, {"post": view(5)}]
    thread = {"post": view(2), "parent": {"post": view(1), "parent": gone}, "replies": replies}
    *posts, skipped = load({"thread": thread})
    assert sorted(post.id[-1] for post in posts) == list("12345")
    assert skipped == Skipped("deleted or unavailable post")
    flat = [{"uri": view(n)["uri"], "depth": n, "value": {"post": view(n)}} for n in (1, 2)]
    assert load({"thread": flat}) == load([view(1), view(2)])


def test_a_repositorys_records(load):
    (post,) = load({"records": [{"uri": view(1)["uri"], "value": {"text": "High tide"}}]})
    assert (post.text, post.author) == ("High tide", "did:plc:a")


def test_an_embedded_feed_is_not_a_quote(load):
    embedded = [view(0)["uri"], "at://did:plc:a/app.bsky.feed.generator/tides"]
    posts = [view(1, embed={"record": {"uri": uri}}) for uri in embedded]
    assert [post.quote_of for post in load(posts)] == [embedded[0], None]


@pytest.mark.parametrize(
    ("stated", "expected"),
    [("2023-05-01", "2023-05-01"), ("2031-01-01", "2026-08-14"), ("2011-01-01", "2026-08-14")],
    ids=["from the archive", "in the future", "before Bluesky"],
)
def test_jetstreams_time_is_only_when_it_met_the_post(load, stated, expected):
    event = {"did": "did:plc:a", "time": "2026-08-14T00:00:00.000000Z", "rkey": "k"}
    event |= {"collection": "app.bsky.feed.post", "operation": "create"}
    (post,) = load({"payload": event | {"record": {"text": "Hi", "createdAt": stated}}})
    assert iso(post.created_at)[:10] == expected
