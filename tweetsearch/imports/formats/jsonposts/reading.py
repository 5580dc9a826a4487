"""Find the posts in JSON values, whatever wraps them, and read each by its shape."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import orjson

from tweetsearch.imports.formats.jsonposts import exports, networks, twitter
from tweetsearch.imports.formats.jsonposts.parsing import Value, json_values, place
from tweetsearch.imports.formats.jsonposts.shapes import Json, Shape, dig, objects
from tweetsearch.imports.formats.outcomes import (
    PRIVATE,
    BadRecord,
    Findings,
    Item,
    Rejected,
    reject,
)
from tweetsearch.imports.formats.unpacking.sources import Source

ENVELOPES = ("statuses", "results", "tweets", "posts", "feed", "events")
NOTICES = frozenset(
    {"delete", "limit", "scrub_geo", "status_withheld", "user_withheld", "warning", "disconnect"}
    | {"friends", "friends_str", "event", "direct_message", "errors", "meta", "info"}
)
MESSAGE_KEYS = frozenset(
    {"sender", "sender_id", "recipient_id", "dm_conversation_id", "dmConversation"}
    | {"message_create"}
)
TEXT_KEYS = frozenset({"text", "full_text", "content", "tweet"})
PAGE_KEYS = frozenset({"includes", "meta", "matching_rules", "errors", "__twarc"})


def _is_message(post: Json) -> bool:
    return not post.keys().isdisjoint(MESSAGE_KEYS)


def _is_notice(post: Json) -> bool:
    return TEXT_KEYS.isdisjoint(post) and not NOTICES.isdisjoint(post)


SHAPES = (
    Shape("direct messages", _is_message, lambda *_: PRIVATE),
    twitter.V1,
    exports.EXPORT,
    twitter.ZEESCHUIMER,
    twitter.GRAPHQL,
    twitter.SNSCRAPE,
    twitter.ARCHIVED,
    networks.MASTODON,
    networks.BLUESKY,
    networks.JETSTREAM,
    twitter.V2,
    twitter.V2_OTHER,
    Shape("notices", _is_notice, lambda *_: None),
)


def shape_of(post: Any) -> Shape | None:
    if type(post) is dict:
        for shape in SHAPES:
            if shape.matches(post):
                return shape
    return None


def unwrap(value: Any) -> Iterable[Any]:
    """The posts in a list, a page or a response; or else the value itself."""
    if type(value) is list:
        return (post for item in value for post in _open_envelope(item))
    return _open_envelope(value)


def _open_envelope(value: Any) -> Iterable[Any]:
    if type(value) is str and value.startswith('{"'):  # a script saved JSON text as JSON
        with suppress(orjson.JSONDecodeError):
            value = orjson.loads(value)
    if type(value) is not dict or "text" in value or "source_platform" in value:
        return (value,)
    for key in ENVELOPES:
        if type(posts := value.get(key)) is list:
            return posts
    data = value.get("data")
    if type(data) is list or dig(data, "id") is not None:
        # Other tools call their list "data" as well, and their keys are read as columns.
        if type(data) is list and PAGE_KEYS.isdisjoint(value) and not _is_bare_v2(data):
            return data
        return twitter.flatten_v2(value)
    if type(data) is dict:
        return twitter.timeline_posts(data)
    return (value,)


def _is_bare_v2(posts: list[Any]) -> bool:
    return all(post.keys() <= {"id", "text", "created_at", "lang"} for post in objects(posts))


def first_posts(source: Source) -> Iterator[Any]:
    found = (value for value in islice(json_values(source), 50) if not isinstance(value, Rejected))
    return islice((post for _, value, _ in found for post in unwrap(value)), 50)


def holds_known_posts(source: Source) -> bool:
    """Whether the file starts like a format that we know. If not, it is read as a table."""
    shapes = [shape_of(post) for post in first_posts(source)]
    if shapes and set(shapes) <= {None, exports.EXPORT}:
        return not source.options.mapping and shapes.count(None) <= shapes.count(exports.EXPORT)
    return not shapes or any(shapes)


def read_documents(values: Iterable[Value | Rejected], findings: Findings) -> Iterator[Item]:
    for entry in values:
        if isinstance(entry, Rejected):
            yield entry
            continue
        where, value, text = entry
        for post in unwrap(value):
            try:
                if item := _read_post(post, findings):
                    yield item
            except BadRecord as error:
                yield reject(place(where), error, text)


def _read_post(post: Any, findings: Findings) -> Item | None:
    shape = shape_of(post)
    if shape is None:
        if type(post) is not dict:
            raise BadRecord("not a post")
        shape = twitter.V1 if "id_str" in post else exports.EXPORT
    item = shape.read(post, findings)
    if item:
        findings.formats[shape.name] = None
    return item
