"""No damage to a file ends in a traceback, or in a record that the store would refuse."""

import bz2
import gzip
import io
import json
from contextlib import suppress
from datetime import UTC

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tweetsearch.corpus import records
from tweetsearch.imports.formats import FormatError, Rejected, preview

USER = {"screen_name": "ada", "name": "Ada", "followers_count": 1}
LINKS = {"urls": [{"expanded_url": "https://k.example"}]}
V1 = {"id_str": "1", "text": "Hi", "user": USER, "entities": LINKS, "lang": "en"}
V2 = {"id": "1", "text": "Hi", "author_id": "1", "edit_history_tweet_ids": ["1"]}
GRAPHQL = {"rest_id": "1", "legacy": {"full_text": "Hi", "retweet_count": 1}}
FACET = {"index": {"byteStart": 0, "byteEnd": 4}, "features": [{"uri": "http://a/b"}]}
SKEET = {"text": "a...", "createdAt": "2024-03-01", "facets": [FACET]}
TOOT = {"uri": "u", "account": {"acct": "a"}, "reblogs_count": 0, "content": "<p>Hi</p>"}
COMMIT = {"collection": "app.bsky.feed.post", "operation": "create", "rkey": "k", "record": SKEET}
DOCUMENTS = [
    V1 | {"id_str": "2", "retweeted_status": V1, "created_at": "Thu Mar 14 21:26:37 +0000 2024"},
    {"tweet": V1},
    {
        "data": [V2 | {"id": "2", "referenced_tweets": [{"type": "retweeted", "id": "1"}]}],
        "includes": {"tweets": [V2], "users": [{"id": "1", "username": "ada"}]},
    },
    {"data": {"entries": [{"tweet_results": {"result": GRAPHQL}}]}},
    {"source_platform": "twitter.com", "data": GRAPHQL},
    {"renderedContent": "", "id": 1, "content": "Hi", "retweetedTweet": {"id": 2, "content": "Hi"}},
    {"feed": [{"post": {"uri": "at://a", "record": SKEET}, "reason": {"$type": "#reasonRepost"}}]},
    {"did": "d", "time_us": 1728720000000000, "commit": COMMIT},
    TOOT | {"uri": "v", "reblog": TOOT, "visibility": "public"},
    records.Record("2", "Hi", original=records.Record("1", "Hi")).as_json(),
    [{"model": "corpus.tweet", "pk": 1, "fields": {"text": "Hi", "original": 1, "author": 1}}],
    {"thread": {"post": {"uri": "at://a", "record": SKEET}, "replies": [{"uri": "at://b"}]}},
    {"type": "Create", "actor": "a", "to": ["Public"], "object": {"content": "Hi", "url": "u"}},
    {"text": {"0": "Hi", "1": "Ho"}, "user": {"0": "{'username': 'ada'}", "1": None}},
    {"columns": ["id", "text"], "data": [[1, "Hi"]]},
    {"text": "Hi", "extra": {"route": "North"}},
    {"Tweet": "Hi", "Date": "13/02/2024", "ID": 1, "urls": ["http://a"], "referenced_tweets": []},
]
TABLE = (
    "id,date,time,author.username,text,retweet_of,retweets,entities.urls,url\n"
    '1.2E+18,13/02/2024,10:00,ada,"Café, ""open""\nnow",7,1.2K,"[{""url"": 1}]",http://x.com/a\n'
    "1768388289059254543,Thu Mar 14 21:26:37 PDT 2024,,bo,RT @ada: Hi,8,NA,,\n"
)
JUNK = st.sampled_from(
    [
        *(None, True, 0, -1, 10**30, 1e308, float("nan"), [], {}, [[]], [None], [{}], {"id": {}}),
        *(
            "",
            "\0",
            "a\ud83c",
            "²",
            "٣" * 16,
            "1e999",
            "9" * 5000,
            "&#" + "9" * 5000,
            "a" * 100_000,
        ),
        *("9999-12-31T23:59:59-23:00", "1/1/1 99:99", "10:00 +9999", "http://\0\udc00", "0" * 16),
    ]
)


@pytest.fixture(scope="module")
def files(zipped, ytd):
    book = openpyxl.Workbook()
    for row in (["id", "text"], [1, "Hi"]):
        book.active.append(row)
    book.save(workbook := io.BytesIO())
    archive = {"data/tweets.js": ytd("tweets", [{"tweet": V1}]), "data/account.js": ytd("a", [{}])}
    lines = "\n".join(map(json.dumps, DOCUMENTS[:10]))
    return [
        *(text.encode() for text in (lines, json.dumps(DOCUMENTS[:10], indent=1), TABLE)),
        *(json.dumps({"statuses": [V1, V1], "more": 1}).encode(), TABLE.encode("utf-16")),
        *(gzip.compress(lines.encode(), mtime=0), zipped(archive), zipped({"a.csv": TABLE})),
        *(workbook.getvalue(), "\n".join(map(str, DOCUMENTS[:10])).encode()),
        *(bz2.compress(TABLE.encode()), TABLE.replace(",", "\t").encode()),
    ]


def check(load, content):
    with suppress(FormatError):
        if isinstance(content, bytes):
            preview(io.BytesIO(content), "file")
        for item in load(content):
            if isinstance(item, Rejected):
                assert b"\0" not in (item.where + item.reason + item.excerpt).encode()
            elif isinstance(item, records.Record):
                check_record(item)


def check_record(record):
    assert 0 < len(record.id) <= records.MAX_ID_LENGTH
    assert len(record.text) <= records.MAX_TEXT_LENGTH
    assert record.created_at is None or record.created_at.tzinfo is UTC
    for name in (record.author, record.author_name, record.reply_to_author):
        assert name is None or 0 < len(name) <= records.MAX_NAME_LENGTH
    for count in (record.followers, record.retweets, record.likes):
        assert count is None or 0 <= count <= records.MAX_COUNT
    for value in (*record.as_json().values(), *record.links, *record.extra.values()):
        assert not isinstance(value, str) or b"\0" not in value.encode()
    if record.original:
        check_record(record.original)


def slots(value):
    """Every place in a JSON value where something else could stand."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@settings(max_examples=400, deadline=None)
@given(st.data())
def test_damaged_bytes(load, files, data):
    content = bytearray(data.draw(st.sampled_from(files)))
    random = data.draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(content) + 1)
        patch = random.choice([random.randbytes(1), b"", b'"', b"\n", b"\0", b"[", b","])
        content[start : start + random.choice([0, 1, 1, 1, 20, 10_000])] = patch
    check(load, bytes(content))


@settings(max_examples=600, deadline=None)
@given(st.sampled_from(DOCUMENTS), st.lists(JUNK, min_size=1, max_size=3), st.data())
def test_junk_in_any_field(load, document, junk, data):
    document = json.loads(json.dumps(document))
    places = list(slots(document))
    for value in junk:
        holder, key = data.draw(st.sampled_from(places))
        holder[key] = value
    check(load, document)


@settings(deadline=None)
@given(st.binary() | st.text(',;"\n\t[]{}:1a ').map(str.encode))
def test_noise(load, content):
    check(load, content)


@pytest.mark.parametrize("layout", ["{}\n{}\n{}\n", "[{},\n{},\n{}]"], ids=["lines", "array"])
@pytest.mark.parametrize("damage", [b"\xff", b"\xe9", b"\xf0\x9f", b"\0", b'"'])
def test_one_damaged_record_changes_no_other(load, v1, layout, damage):
    texts = ["Marée haute à midi 🌊", "HERE", "Straße überflutet"]
    posts = (json.dumps(v1(n, text), ensure_ascii=False) for n, text in enumerate(texts, 1))
    first, _, last = load(layout.format(*posts).encode().replace(b"HERE", damage))
    assert (first.text, last.text) == (texts[0], texts[2])
