"""Bluesky and Mastodon."""

import html
import re
from datetime import timedelta
from typing import Any

from tweetsearch.corpus.records import MAX_TEXT_LENGTH, Record
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.posts import TOO_LONG, attach, build
from tweetsearch.imports.formats.jsonposts.shapes import (
    Json,
    Shape,
    dig,
    first,
    from_paths,
    objects,
)
from tweetsearch.imports.formats.outcomes import PRIVATE, BadRecord, Caveat, Findings, Skipped

BLUESKY_POST = "app.bsky.feed.post"
BLUESKY_PATHS = {
    "id": "uri",
    "text": "record.text",
    "author": "author.handle author.did",
    "author_name": "author.displayName",
    "created_at": "record.createdAt",
    "followers": "author.followersCount",
    "retweets": "repostCount",
    "likes": "likeCount",
    "lang": "record.langs.0",
    "reply_to": "record.reply.parent.uri",
    "quote_of": "record.embed.record.uri record.embed.record.record.uri",
}
CLOCK_TOLERANCE = timedelta(days=1)

MASTODON_PATHS = {
    "id": "uri url id",
    "author": "account.acct account.username",
    "author_name": "account.display_name",
    "created_at": "created_at",
    "followers": "account.followers_count",
    "retweets": "reblogs_count",
    "likes": "favourites_count",
    "lang": "language",
    "reply_to": "in_reply_to_id",
    "quote_of": "quote.quoted_status.uri",
}
# Servers rewrite a status into a few plain tags, so no HTML parser is needed.
LINE_BREAK = re.compile(r"</p>|<br\s?/?>", re.IGNORECASE)
TAG = re.compile(r"<[^<>]*>")
OUTSIDE_LINK = re.compile(r'<a (?![^<>]*class="[^"<>]*(?:mention|hashtag))[^<>]*?href="([^"<>]+)"')


def read_bluesky(item: Json, findings: Findings) -> Record:
    post = _bluesky_record(item["post"] if type(item.get("post")) is dict else item, findings)
    reason = item.get("reason")
    if not str(dig(reason, "$type")).endswith("#reasonRepost"):
        return post
    repost = build(
        findings,
        dig(reason, "uri"),
        post.text,
        first(reason, "by.handle by.did"),
        dig(reason, "by.displayName"),
        dig(reason, "indexedAt"),
        lang=post.lang,
        escaped=False,
    )
    return attach(repost, post)


def _bluesky_record(post: Json, findings: Findings) -> Record:
    links = [
        feature.get("uri")
        for facet in objects(dig(post, "record.facets"))
        for feature in objects(facet.get("features"))
    ]
    links.append(first(post, "record.embed.external.uri record.embed.media.external.uri"))
    record = from_paths(post, BLUESKY_PATHS, findings, escaped=False, links=links)
    # The author's device sets the date, and one wrong clock would stretch a whole timeline.
    if seen := times.moment(post.get("indexedAt")):
        if record.created_at and abs(record.created_at - seen) <= CLOCK_TOLERANCE:
            return record
        findings.caveats[Caveat.STRAY_TIME] += 1
        record.created_at = seen
    return record


def read_jetstream(line: Json, findings: Findings) -> Record | None:
    event: Any = line.get("payload", line)
    commit = dig(event, "commit") or event
    if (dig(commit, "collection"), dig(commit, "operation")) != (BLUESKY_POST, "create"):
        return None
    did = dig(event, "did")
    view = {
        "uri": f"at://{did}/{BLUESKY_POST}/{commit['rkey']}" if "rkey" in commit else None,
        "author": {"did": did},
        "record": commit.get("record"),
        "indexedAt": first(event, "time_us time"),
    }
    return _bluesky_record(view, findings)


def read_mastodon(status: Json, findings: Findings) -> Record | Skipped:
    if {"private", "direct"} & {str(dig(status, at)) for at in ("visibility", "reblog.visibility")}:
        return PRIVATE
    record = _mastodon_record(status, findings)
    if type(boosted := status.get("reblog")) is dict:
        return attach(record, _mastodon_record(boosted, findings))
    return record


def _mastodon_record(status: Json, findings: Findings) -> Record:
    content, warning = status.get("content"), status.get("spoiler_text")
    if type(content) is not str:
        raise BadRecord("no text")
    if len(content) > 2 * MAX_TEXT_LENGTH:
        raise BadRecord(TOO_LONG)
    try:
        text = html.unescape(TAG.sub("", LINE_BREAK.sub("\n", content))).strip()
    except ValueError:  # an entity with thousands of digits
        raise BadRecord("the text is not valid HTML") from None
    if warning and type(warning) is str:
        text = f"{warning}\n{text}"
    links = [values.unescape(link) for link in OUTSIDE_LINK.findall(content)]
    return from_paths(status, MASTODON_PATHS, findings, escaped=False, text=text, links=links)


BLUESKY = Shape(
    "Bluesky", lambda item: str(first(item, "post.uri uri")).startswith("at://"), read_bluesky
)
JETSTREAM = Shape(
    "Bluesky Jetstream",
    lambda line: ("did" in line and "time_us" in line) or dig(line, "payload.did"),
    read_jetstream,
)
MASTODON = Shape(
    "Mastodon", lambda status: "account" in status and "reblogs_count" in status, read_mastodon
)
