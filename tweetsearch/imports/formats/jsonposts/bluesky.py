"""Bluesky: post views, threads, repository records and Jetstream."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning import times, values
from tweetsearch.imports.formats.cleaning.posts import attach, build
from tweetsearch.imports.formats.jsonposts.shapes import (
    Json,
    Shape,
    dig,
    first,
    from_paths,
    objects,
)
from tweetsearch.imports.formats.outcomes import UNAVAILABLE, Caveat, Findings, Skipped

COLLECTION = "app.bsky.feed.post"
PATHS = {
    "id": "uri",
    "author_name": "author.displayName",
    "created_at": "record.createdAt",
    "followers": "author.followersCount",
    "retweets": "repostCount",
    "likes": "likeCount",
    "lang": "record.langs.0",
    "reply_to": "record.reply.parent.uri",
}
EVENT_TIME = "time_us time payload.time_us payload.time"
NO_HANDLE = "handle.invalid"  # what the server gives for every handle that it could not verify
CLOCK_TOLERANCE = timedelta(days=1)
FIRST_POSTS = datetime(2022, 11, 1, tzinfo=UTC)
SHORTENED = re.compile(r"(?:https?://)?(?:www\.)?(\S+?)(\.\.\.|…)?")


def is_thread(thread: Any) -> bool:
    return str(first(thread, "post.uri 0.uri uri")).startswith("at://")


def thread_posts(thread: Any) -> Iterator[Json]:
    """A post, those that it answers, and all the replies under it."""
    pending = [thread] if type(thread) is dict else [*objects(thread)][::-1]
    while pending:
        node = pending.pop()
        yield node["value"] if dig(node, "value.post") else node
        pending.extend(objects([node.get("parent")]))
        pending += [*objects(node.get("replies"))][::-1]


def read_post(item: Json, findings: Findings) -> Record | Skipped:
    if item.get("notFound") or item.get("blocked"):
        return UNAVAILABLE
    view = item["post"] if type(item.get("post")) is dict else item
    if "value" in view:  # a repository's own record
        view = {"record": view["value"], "author": {"did": _did(view.get("uri"))}, **view}
    post = _record(view, findings)
    reason = item.get("reason")
    if not str(dig(reason, "$type")).endswith("#reasonRepost"):
        return post
    repost = build(
        findings,
        dig(reason, "uri"),
        post.text,
        _account(dig(reason, "by")),
        dig(reason, "by.displayName"),
        dig(reason, "indexedAt"),
        lang=post.lang,
        escaped=False,
    )
    return attach(repost, post)


def read_jetstream(line: Json, findings: Findings) -> Record | None:
    if (uri := changed_post(line, "create")) is None:
        return None
    record = first(line, "commit.record payload.commit.record payload.record record")
    # This is when Jetstream met the post. For one in its archive, that can be years afterwards.
    stated, met = times.moment(dig(record, "createdAt")), event_time(line)
    is_plausible = stated and met and FIRST_POSTS <= stated <= met
    view = {
        "uri": uri,
        "author": {"did": first(line, "payload.did did")},
        "record": record,
        "indexedAt": None if is_plausible else first(line, EVENT_TIME),
    }
    return _record(view, findings)


def changed_post(line: Json, operation: str) -> str | None:
    """The URI of the post to which a Jetstream event does this, or "" if it does not say which."""
    event = line.get("payload", line)
    commit = dig(event, "commit") or event
    if (dig(commit, "collection"), dig(commit, "operation")) != (COLLECTION, operation):
        return None
    return f"at://{dig(event, 'did')}/{COLLECTION}/{commit['rkey']}" if "rkey" in commit else ""


def event_time(line: Json) -> datetime | None:
    return times.moment(first(line, EVENT_TIME))


def _did(uri: object) -> str:
    return str(uri).removeprefix("at://").partition("/")[0]


def _account(profile: object) -> object:
    handle = dig(profile, "handle")
    return handle if handle and handle != NO_HANDLE else dig(profile, "did")


def _record(post: Json, findings: Findings) -> Record:
    facets = [
        (dig(facet, "index.byteStart"), dig(facet, "index.byteEnd"), feature["uri"])
        for facet in objects(dig(post, "record.facets"))
        for feature in objects(facet.get("features"))
        if type(feature.get("uri")) is str
    ]
    card = first(post, "record.embed.external.uri record.embed.media.external.uri")
    embedded = first(post, "record.embed.record.uri record.embed.record.record.uri")
    record = from_paths(
        post,
        PATHS,
        findings,
        escaped=False,
        text=_with_whole_links(dig(post, "record.text"), facets),
        author=_account(post.get("author")),
        links=[*(uri for _, _, uri in facets), card],
        quote_of=embedded if f"/{COLLECTION}/" in str(embedded) else None,  # not a feed or a list
    )
    # The author's device sets the date, and one wrong clock would stretch a whole timeline.
    if seen := times.moment(post.get("indexedAt")):
        if record.created_at and abs(record.created_at - seen) <= CLOCK_TOLERANCE:
            return record
        findings.caveats[Caveat.STRAY_TIME] += 1
        record.created_at = seen
    return record


def _with_whole_links(text: object, facets: list[tuple[Any, Any, str]]) -> object:
    """Facets count UTF-8 bytes. Words that merely carry a link stay as they are."""
    if type(text) is not str or not facets:
        return text
    data = text.encode(errors="replace")
    limit = len(data)
    spans = [each for each in facets[: values.MAX_LINKS] if type(each[0]) is type(each[1]) is int]
    for start, end, uri in sorted(spans, reverse=True):
        if 0 <= start < end <= limit and _shortens(data[start:end].decode(errors="replace"), uri):
            data, limit = data[:start] + uri.encode(errors="replace") + data[end:], start
    return data.decode(errors="replace")


def _shortens(shown: str, uri: str) -> bool:
    part, whole = SHORTENED.fullmatch(shown), SHORTENED.fullmatch(uri)
    if not part or not whole or not (part[2] or "/" in part[1]):
        return False
    return whole[1].lower().startswith(part[1].lower())


POST = Shape(
    "Bluesky", lambda item: str(first(item, "post.uri uri")).startswith("at://"), read_post
)
JETSTREAM = Shape(
    "Bluesky Jetstream",
    lambda line: ("did" in line and "time_us" in line) or dig(line, "payload.did"),
    read_jetstream,
)
